sources += files(
  'class_ranking.cpp',
  'class_scores.cpp',
  'confusion.cpp',
  'goal.cpp',
  'measure.cpp',
  'quantile_scores.cpp',
)
