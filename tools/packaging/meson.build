# What `meson install` adds to the libraries and the command.
install_subdir(
  '../../include/lasius',
  install_dir: get_option('includedir'),
  exclude_directories: 'internal',
  exclude_files: mpi_dep.found() ? [] : ['mpi.hpp'],
)

manual_folder = get_option('datadir') / 'doc/lasius'
if not meson.is_subproject()
  install_data('../../README.md', '../../LICENSE', install_dir: manual_folder)
  install_subdir('../../docs', install_dir: manual_folder, exclude_files: 'examples/meson.build')
endif

# Given the target, Meson would list the header-only dependencies too.
static_only = get_option('default_library') == 'static'
linked = ['tbb', 'fmt', 'zlib', 'libarchive', 'icu-i18n', 'icu-uc']
bare = ['-pthread']
if has_onnx
  linked += 'protobuf'
  bare += '-lonnx_proto'
endif
pkgconfig = import('pkgconfig')
pkgconfig.generate(
  name: 'lasius',
  description: 'Ant-colony solvers for multicore CPUs',
  libraries: ['-L${libdir}', '-llasius'] + (static_only ? bare : []),
  libraries_private: static_only ? [] : bare,
  requires: static_only ? linked : [],
  requires_private: get_option('default_library') == 'both' ? linked : [],
)
if mpi_dep.found()
  pkgconfig.generate(
    name: 'lasius-mpi',
    description: 'lasius on MPI ranks; compile with mpicxx',
    libraries: ['-L${libdir}', '-llasius-mpi'],
    requires: 'lasius',
  )
endif

cmake = import('cmake')
cmake.configure_package_config_file(
  name: 'lasius',
  input: 'lasiusConfig.cmake.in',
  configuration: {
    'KIND': static_only ? 'STATIC' : 'SHARED',
    'ENDING': static_only ? 'a' : 'so',
    'ONNX_LIBRARIES': has_onnx ? 'onnx_proto protobuf' : '',
    'LIBDIR': get_option('libdir'),
    'INCLUDEDIR': get_option('includedir'),
  },
)
cmake.write_basic_package_version_file(name: 'lasius', version: meson.project_version())

if not builds_command
  subdir_done()
endif
install_data(
  'lasius.bash',
  rename: 'lasius',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
if meson.can_run_host_binaries() and not sanitizing
  custom_target(
    output: 'lasius.1',
    command: [files('manual'), 'man', command],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
