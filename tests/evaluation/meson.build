test_sources = files(
  'class_scores_test.cpp',
  'cross_validation_test.cpp',
  'explanation_test.cpp',
  'order_test.cpp',
  'pooling_test.cpp',
  'procedure_test.cpp',
  'resampling_test.cpp',
  'score_test.cpp',
  'stricter_test.cpp',
)
