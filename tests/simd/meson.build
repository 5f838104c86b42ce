test_sources = files(
  'ants_test.cpp',
  'discrete_test.cpp',
  'lookup_test.cpp',
  'network_test.cpp',
  'noise_test.cpp',
  'objects_test.cpp',
  'single_row_test.cpp',
  'trees_test.cpp',
)
