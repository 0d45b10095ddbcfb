input: sales.jsonl
map:
  key: store
reduce:
  count: count(*)
  total: sum(price)
