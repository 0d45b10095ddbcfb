input: {path: words.txt, format: lines}
map:
  each: {word: words(lower(line))}
  key: word
reduce:
  count: count(*)
