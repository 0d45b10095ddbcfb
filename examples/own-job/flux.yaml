name: sales
config:
  topology.workers: 2
topologySource:
  className: com.example.sales.SalesSource
  constructorArgs: [/shared/sales.csv, /shared/takings.csv, /shared/state/sales]
