test_sources = files(
  'allocation_test.cpp',
)
