# The two commonest words of the last nine seconds, every three seconds. Try --follow, and add lines to posts.csv.
input: posts.csv
window: {time: posted_at, size: 9s, slide: 3s, lateness: 3s}
map:
  each:
    word: words(lower(text))
  key: word
reduce:
  count: count(*)
top: {n: 2, by: count}
