sources += files(
  'bootstrap.cpp',
  'comparison.cpp',
  'explanation.cpp',
  'held_out_predictions.cpp',
  'resampling.cpp',
  'score.cpp',
  'summary.cpp',
  'test_table.cpp',
  'trials.cpp',
)
