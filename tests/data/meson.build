test_sources = files(
  'decompression_test.cpp',
  'dialects_test.cpp',
  'guesses_test.cpp',
  'labels_test.cpp',
  'read_test.cpp',
  'rows_test.cpp',
  'sparse_formats_test.cpp',
  'sparse_test.cpp',
  'splits_test.cpp',
  'text_test.cpp',
  'times_test.cpp',
  'weighted_values_test.cpp',
)
