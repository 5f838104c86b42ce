private_headers = [public_headers, include_directories('.')]

subdir('simd')

# ONNX has no pkg-config file.
protobuf_dep = dependency('protobuf', required: get_option('onnx'), include_type: 'system')
onnx_proto_dep = cpp.find_library('onnx_proto', required: get_option('onnx'))
onnx_arguments = ['-DLASIUS_WITH_ONNX', '-DONNX_ML=1', '-DONNX_NAMESPACE=onnx']
# Another dependency's folder, such as conda's, may hold a protobuf that does not suit ONNX.
has_onnx = protobuf_dep.found() and onnx_proto_dep.found() and cpp.check_header(
  'onnx/onnx_pb.h',
  args: onnx_arguments,
  dependencies: [fmt_dep, json_dep, protobuf_dep],
  required: get_option('onnx'),
)
if not has_onnx
  onnx_arguments = []
endif

dependencies = [fmt_dep, json_dep, threads_dep, dependency('eigen3', include_type: 'system')]
cpp.has_header('nanoflann.hpp', required: true)
cpp.has_header('fast_float/fast_float.h', required: true)
dependencies += [dependency('zlib'), dependency('libarchive', include_type: 'system')]
dependencies += dependency('icu-uc', include_type: 'system')
dependencies += dependency('icu-i18n', include_type: 'system')
dependencies += dependency('tbb', include_type: 'system')
if has_onnx
  dependencies += [onnx_proto_dep, protobuf_dep]
endif

# Renaming Eigen's namespace keeps our copy of its inline functions apart from an application's,
# which may be built for another instruction set.
private_arguments = ['-DEigen=LasiusEigen', '-DEIGEN_DONT_PARALLELIZE']

# Eigen's own assertions are slow to compile and to run. The sanitized builds keep them.
unchecked = get_option('b_sanitize') == 'none' ? ['-DEIGEN_NO_DEBUG'] : []

# A parent project's debug build would make the solvers many times slower.
optimising = meson.is_subproject() and get_option('optimization') == '0' ? ['optimization=3'] : []

# Never joined with other sources, so that bench/support/timed_loops.cpp can take its place.
loop_back_end = static_library(
  'loop_back_end',
  'core/parallel_tbb.cpp',
  dependencies: dependencies,
  include_directories: private_headers,
  gnu_symbol_visibility: 'inlineshidden',
  override_options: optimising,
  pic: true,
)

library_arguments = private_arguments + onnx_arguments + [
  '-DLASIUS_VERSION="@0@"'.format(meson.project_version()),
  '-fno-math-errno',  # so that a square root is one instruction
]

# With -Dunity=on, each module's sources are joined in this many units. Every unit parses the same
# heavy headers, so they are few, but each compiles in about half a minute at most.
units_of_modules = {
  'continuous': 3,
  'learners': 5,
  'data': 2,
  'tsp': 2,
  'program': 2,
  'model': 1,
  'core': 1,
  'evaluation': 1,
  'graph': 1,
  'instances': 1,
  'metrics': 1,
  'mining': 1,
  'options': 1,
  'qap': 1,
}
modules = []
library_sources = []
foreach module, units : units_of_modules
  sources = module == 'core' ? files('simd/dispatch.cpp') : []
  subdir(module)
  library_sources += sources
  modules += static_library(
    module,
    sources,
    cpp_args: library_arguments + unchecked,
    dependencies: dependencies,
    include_directories: private_headers,
    gnu_symbol_visibility: 'inlineshidden',
    override_options: optimising + ['unity_size=@0@'.format(sources.length() / units + 1)],
    pic: true,
  )
endforeach
internals = modules + kernel_libraries + loop_back_end

# Tests and benchmarks link this, to reach what the shared library hides.
internals_dep = declare_dependency(
  compile_args: unchecked,
  link_with: internals,
  dependencies: dependencies,
  include_directories: private_headers,
)

lasius_mpi_dep = declare_dependency()
mpi_arguments = []

# A wheel has no shared library of ours, so its command links the modules themselves.
if get_option('python') == 'alone'
  lasius_dep = declare_dependency(
    link_with: internals,
    dependencies: dependencies,
    include_directories: public_headers,
  )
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
if mpi_dep.found()
  mpi_arguments = ['-DLASIUS_WITH_MPI']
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
