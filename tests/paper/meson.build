test_sources = files(
  'paper_test.cpp',
)
