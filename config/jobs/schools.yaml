# Two stages: each student's mean score, then each school's summary of those means.
input: scores.csv
stages:
  - map:
      key: [school, student]
    reduce:
      mean: avg(score)
  - map:
      key: school
    reduce:
      students: count(*)
      median: median(mean)
      best: max_by(student, mean)
      over_80: count(*) filter (where mean > 80)
