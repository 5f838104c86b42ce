test_sources = files(
  'guides_test.cpp',
  'replay_test.cpp',
  'rules_test.cpp',
  'walk_test.cpp',
)
