input: {counter: 400}
shards: 2
refresh: 20ms
storm: {stormfold.chunk.bytes: 128, stormfold.budget.bytes: 64}
window: {time: to_timestamp(n), size: 80s, slide: 40s, lateness: 10s}
map: {key: {k: n % 3}}
reduce:
  rows: count(*)
  thirds: count(nullif(n % 3, 0))
  total: sum(n / 8)
  different_total: sum(distinct n % 5)
  mean: round(avg(n), 2)
  least: min(n)
  most: max('x' || n % 10)
  one: any_value(n % 4)
  spread: round(stddev(n), 2)
  whole_spread: round(stddev_pop(n), 2)
  variance: round(variance(n), 2)
  whole_variance: round(var_pop(n), 2)
  middle: median(n % 7)
  high: quantile(n % 7, 0.9)
  high_value: quantile_disc(n % 7, 0.9)
  kinds: count(distinct n % 6)
  rough_kinds: approx_count_distinct(n % 11)
  rough_middle: approx_quantile(n % 13, 0.5)
  first: min_by(n % 9, n)
  last: max_by(n % 9, n)
  some: list(n) filter (where n % 17 = 0)
  joined: string_agg(distinct n % 3, '-')
top: {n: 2, by: total}
