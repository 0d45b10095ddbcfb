# How many products each category has, and their total and average price.
input: products.csv
map:
  key: category
reduce:
  count: count(*)
  total: sum(price)
finalize:
  average: round(total / count, 2)
