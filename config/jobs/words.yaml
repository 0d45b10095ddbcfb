# The commonest words of four short texts. Count your own with --input 'books/*.txt'
input:
  path: [texts/english.txt, texts/bengali.txt, texts/russian.txt, texts/turkish.txt]
  format: lines
map:
  each: {word: words(lower(line))}
  key: word
reduce:
  count: count(*)
top: {n: 20, by: count}
