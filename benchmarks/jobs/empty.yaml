# Keeps no row, so every partial is empty and all that the job does is send, save and ack them.
input: {counter: 1000000000000}
where: n < 0
map:
  key: n
reduce:
  count: count(*)
shards: 64
storm:
  stormfold.chunk.bytes: 8
