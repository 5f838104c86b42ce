test_sources = files(
  'main.cpp',
  'model_zoo.cpp',
  'process.cpp',
  'support.cpp',
)
