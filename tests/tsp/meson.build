test_sources = files(
  'awkward_test.cpp',
  'instances_test.cpp',
  'local_search_test.cpp',
  'meaning_test.cpp',
  'solvers_test.cpp',
  'unvisited_stops_test.cpp',
)
