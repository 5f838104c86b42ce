
# The installed command finds the library wherever the prefix is moved.
to_prefix = ''
foreach folder : get_option('bindir').split('/')
  to_prefix = to_prefix / '..'
endforeach

subdir('cli')
command_headers = include_directories('cli', '.')

command_deps = [
  report_dep,
  dependency('CLI11', include_type: 'system'),
  dependency('libarchive', include_type: 'system'),
  threads_dep,
]

command = executable(
  'lasius',
  command_sources + files('cli/main.cpp'),
  include_directories: command_headers,
  cpp_args: mpi_arguments,
  dependencies: command_deps + [lasius_dep, lasius_mpi_dep],
  override_options: lightly_optimised + ['unity_size=22'],
  install: true,
  install_rpath: '$ORIGIN' / to_prefix / get_option('libdir'),
)
programs = [command]

# A program of its own, since conda-forge's Arrow brings another protobuf and C++ library than ours.
arrow_prefix = get_option('arrow_prefix')
if arrow_prefix == ''
  arrow_deps = [dependency('parquet', required: get_option('arrow'), include_type: 'system')]
  arrow_deps += dependency('arrow-csv', required: get_option('arrow'), include_type: 'system')
else
  arrow_deps = [
    declare_dependency(
      compile_args: ['-isystem', arrow_prefix / 'include'],
      link_args: [
        arrow_prefix / 'lib/libparquet.so',
        arrow_prefix / 'lib/libarrow.so',
        '-Wl,--allow-shlib-undefined',
        '-Wl,-rpath,' + arrow_prefix / 'lib',
      ],
    ),
  ]
endif
if arrow_deps[0].found()
  programs += executable(
    'lasius-arrow',
    'arrow/main.cpp',
    dependencies: arrow_deps + json_dep,
    override_options: lightly_optimised,
    install: true,
  )
endif
