input: kafka://localhost:9092/sales
window: {time: sold_at, size: 10s, lateness: 5s}
map:
  key: store
reduce:
  count: count(*)
  total: sum(price)
