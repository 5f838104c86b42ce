test_sources = files(
  'apriori_test.cpp',
  'layouts_test.cpp',
)
