input: marks.csv
map:
  key: roll
reduce:
  count: count(*)
  total: sum(marks)
  best: max(marks)
finalize:
  average: round(total / count, 2)
