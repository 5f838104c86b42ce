test_sources = files(
  'notices_test.cpp',
  'programs_test.cpp',
  'released_files_test.cpp',
)

examples += executable(
  'examples_0_1_0',
  '0.1.0/examples.cpp',
  cpp_args: mpi_arguments,
  dependencies: [lasius_dep, lasius_mpi_dep],
  override_options: ['optimization=0'],
)
