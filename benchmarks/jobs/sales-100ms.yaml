input: kafka://localhost:9092/sales
refresh: 100ms
window: {time: sold_at, size: 1m, lateness: 5s}
map:
  key: store
reduce:
  count: count(*)
  total: sum(price)
