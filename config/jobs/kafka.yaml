# The same takings, from a topic of JSON such as {"sold_at": "2025-03-01T09:15:00+06:00", "sku": "A1", "quantity": 4}.
# It reads what the topic holds now. With --follow it goes on, and with --output kafka://… it writes to a topic too.
name: takings
params:
  broker: localhost:9092
input: kafka://${broker}/sales
lookup: {input: catalogue.csv, by: sku}
window: {time: sold_at, size: 1d, zone: Asia/Dhaka, lateness: 5m}
map:
  key: category
reduce:
  sales: count(*)
  total: sum(quantity * price)
