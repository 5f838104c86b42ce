test_sources = files(
  'back_ends.cpp',
  'main.cpp',
  'model_zoo.cpp',
  'process.cpp',
  'support.cpp',
)
