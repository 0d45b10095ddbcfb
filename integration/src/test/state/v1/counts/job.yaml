input: {counter: 400}
shards: 2
refresh: 20ms
storm: {stormfold.chunk.bytes: 128, stormfold.budget.bytes: 64}
window: {count: 30, slide: 15}
map: {key: {k: n % 3}}
reduce: {rows: count(*), total: sum(n)}
