# A later revision replaces a score, whichever comes first in the file. The best mean of a school can go down as well as up.
input: revisions.csv
latest: {by: [student, course], order: revision}
stages:
  - map: {key: [school, student]}
    reduce: {mean: avg(score)}
  - map: {key: school}
    reduce: {students: count(*), best: max(mean)}
