test_sources = files(
  'assignment_test.cpp',
  'qaplib_test.cpp',
)
