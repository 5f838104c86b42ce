test_sources = files(
  'container_test.cpp',
  'files_test.cpp',
  'layout_test.cpp',
  'parallel_test.cpp',
)
