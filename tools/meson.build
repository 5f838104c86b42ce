
# The installed command finds the library wherever the prefix is moved.
to_prefix = ''
foreach folder : get_option('bindir').split('/')
  to_prefix = to_prefix / '..'
endforeach

subdir('cli')
command_headers = include_directories('cli')

command = executable(
  'lasius',
  command_sources,
  include_directories: command_headers,
  cpp_args: mpi_arguments,
  dependencies: [
    lasius_dep,
    lasius_mpi_dep,
    dependency('CLI11', include_type: 'system'),
    dependency('icu-uc', include_type: 'system'),
    fmt_dep,
    json_dep,
    threads_dep,
  ],
  override_options: lightly_optimised + ['unity_size=22'],
  install: true,
  install_rpath: '$ORIGIN' / to_prefix / get_option('libdir'),
)
