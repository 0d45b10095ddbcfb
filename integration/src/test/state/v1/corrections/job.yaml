input: {counter: 400}
shards: 2
refresh: 20ms
storm: {stormfold.chunk.bytes: 128, stormfold.budget.bytes: 64}
latest: {by: "if(n < 20, n, 20 + n % 15)", order: n % 50}
stages:
  - map: {key: {k: "if(n < 20, n % 2, 2 + n % 7)"}}
    reduce: {rows: count(*), total: sum(n)}
  - map: {key: {side: "least(k, 2 + k % 3)"}}
    reduce: {least: min(total), most: max(total), rows: sum(rows)}
    top: {n: 4, by: rows}
