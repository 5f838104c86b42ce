private_headers = [public_headers, include_directories('.')]

subdir('simd')

# ONNX has no pkg-config file.
protobuf_dep = dependency('protobuf', required: get_option('onnx'), include_type: 'system')
onnx_proto_dep = cpp.find_library('onnx_proto', required: get_option('onnx'))
has_onnx = protobuf_dep.found() and onnx_proto_dep.found()
onnx_arguments = has_onnx ? ['-DLASIUS_WITH_ONNX', '-DONNX_ML=1', '-DONNX_NAMESPACE=onnx'] : []

sources = files('simd/dispatch.cpp')
subdir('continuous')
subdir('core')
subdir('data')
subdir('evaluation')
subdir('graph')
subdir('instances')
subdir('learners')
subdir('metrics')
subdir('mining')
subdir('model')
subdir('options')
subdir('program')
subdir('qap')
subdir('tsp')

dependencies = [fmt_dep, json_dep, threads_dep, dependency('eigen3', include_type: 'system')]
cpp.has_header('nanoflann.hpp', required: true)
cpp.has_header('fast_float/fast_float.h', required: true)
dependencies += dependency('zlib')
dependencies += dependency('icu-uc', include_type: 'system')
dependencies += dependency('icu-i18n', include_type: 'system')
dependencies += dependency('tbb', include_type: 'system')
if has_onnx
  dependencies += [onnx_proto_dep, protobuf_dep]
endif

# Renaming Eigen's namespace keeps our copy of its inline functions apart from an application's,
# which may be built for another instruction set.
private_arguments = ['-DEigen=LasiusEigen', '-DEIGEN_DONT_PARALLELIZE']

# A parent project's debug build would make the solvers many times slower.
optimising = meson.is_subproject() and get_option('optimization') == '0' ? ['optimization=3'] : []

# Never joined with other sources, so that bench/support/timed_loops.cpp can take its place.
loop_back_end = static_library(
  'loop_back_end',
  # ThreadSanitizer cannot see TBB's synchronisation.
  get_option('b_sanitize') == 'thread' ? 'core/parallel_threads.cpp' : 'core/parallel_tbb.cpp',
  dependencies: dependencies,
  include_directories: private_headers,
  gnu_symbol_visibility: 'inlineshidden',
  override_options: optimising,
  pic: true,
)

# Tests and benchmarks link this, to reach what the shared library hides.
internals = static_library(
  'lasius_internals',
  sources,
  cpp_args: private_arguments + onnx_arguments + [
    '-DLASIUS_VERSION="@0@"'.format(meson.project_version()),
    '-fno-math-errno',  # so that a square root is one instruction
  ],
  dependencies: dependencies,
  include_directories: private_headers,
  link_whole: kernel_libraries + loop_back_end,
  gnu_symbol_visibility: 'inlineshidden',
  override_options: optimising,
  pic: true,
)
internals_dep = declare_dependency(
  link_with: internals,
  dependencies: dependencies,
  include_directories: private_headers,
)

if get_option('python') == 'alone'
  subdir_done()
endif

# Options grow between minor versions, which changes the ABI.
version_parts = meson.project_version().split('.')
installing = {
  'version': meson.project_version(),
  'soversion': '@0@.@1@'.format(version_parts[0], version_parts[1]),
  'link_args': '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  'link_depends': 'exports.map',
  'install': true,
}
lasius = library('lasius', link_whole: internals, dependencies: dependencies, kwargs: installing)
lasius_dep = declare_dependency(link_with: lasius, include_directories: public_headers)
meson.override_dependency('lasius', lasius_dep)

mpi_dep = dependency('mpi', language: 'cpp', required: get_option('mpi'), include_type: 'system')
lasius_mpi_dep = declare_dependency()
if mpi_dep.found()
  # MPI's old C++ bindings would only bring warnings.
  mpi_dep = declare_dependency(compile_args: '-DOMPI_SKIP_MPICXX', dependencies: mpi_dep)
  lasius_mpi = library(
    'lasius-mpi',
    files('mpi/minimize.cpp', 'mpi/share_work.cpp'),
    dependencies: [lasius_dep, mpi_dep],
    include_directories: private_headers,
    gnu_symbol_visibility: 'inlineshidden',
    install_rpath: '$ORIGIN',
    kwargs: installing,
  )
  lasius_mpi_dep = declare_dependency(link_with: lasius_mpi, dependencies: [lasius_dep, mpi_dep])
  meson.override_dependency('lasius-mpi', lasius_mpi_dep)
endif
mpi_arguments = mpi_dep.found() ? ['-DLASIUS_WITH_MPI'] : []
