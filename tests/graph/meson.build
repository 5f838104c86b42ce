test_sources = files(
  'replay_test.cpp',
  'rules_test.cpp',
  'walk_test.cpp',
)
