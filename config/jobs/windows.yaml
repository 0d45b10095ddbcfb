# A counter gives 20 numbers a second, and each carries its time. Every window is published once, as it closes.
input: {counter: 80, rate: 20}
follow: true
refresh: 100ms
window:
  time: timestamp '2025-01-01' + interval (50 * n) milliseconds
  size: 1s
  lateness: 0
  emit: final
map:
  key:
    parity: if(n % 2 = 0, 'even', 'odd')
reduce:
  count: count(*)
  sum: sum(n)
