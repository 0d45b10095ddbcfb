# The products job, for prices above a limit. Try --param min=3
params:
  min: 100
input: products.csv
where: price > ${min}
map:
  key: category
reduce:
  count: count(*)
  total: sum(price)
finalize:
  average: round(total / count, 2)
