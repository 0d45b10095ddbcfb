# JSON Lines with nested fields: a row for each item of each order, totalled by the customer's city.
input: orders.jsonl
map:
  each: {item: items}
  key: {city: customer.city}
reduce:
  orders: count(distinct id)
  revenue: sum(item.price * item.quantity)
  goods: list(distinct item.sku)
