# Each day's takings by category, by the calendar of Dhaka. The catalogue adds a category and a price to each sale.
input: sales.csv
lookup: {input: catalogue.csv, by: sku}
window: {time: sold_at, size: 1d, zone: Asia/Dhaka, lateness: 5m}
map:
  key: category
reduce:
  sales: count(*)
  total: sum(quantity * price)
