bench_headers = include_directories('.', '../tests')
folders = [
  '-DLASIUS_BENCH_SOURCE="@0@"'.format(meson.current_source_dir()),
  '-DLASIUS_BENCH_BUILD="@0@"'.format(meson.current_build_dir()),
]
support_sources = files('support/main.cpp', 'support/report.cpp')
support = declare_dependency(
  link_with: static_library(
    'bench_support',
    support_sources,
    dependencies: internals_dep,
    include_directories: command_headers,
    override_options: ['optimization=1'],
    build_by_default: false,
  ),
  include_directories: bench_headers,
  dependencies: internals_dep,
)

# The one benchmark that needs no peer.
executable(
  'scaling',
  files(
    'threads/jobs.cpp',
    'threads/scaling.cpp',
  ),
  cpp_args: folders,
  include_directories: command_headers,
  dependencies: [report_dep, support],
  override_options: ['optimization=1'],
  build_by_default: get_option('benchmarks'),
)
if not get_option('benchmarks')
  subdir_done()
endif

burners = []
foreach name, arguments : kernel_arguments
  burners += static_library(
    'fma_peak_' + name,
    'peers/fma_peak.cpp',
    cpp_args: arguments,
    dependencies: xsimd_dep,
    include_directories: private_headers,
  )
endforeach

fann_dep = dependency('fann', include_type: 'system')
peer_deps = [
  support,
  fann_dep,
  dependency('libxsmm', include_type: 'system'),
  dependency('openblas', include_type: 'system'),
  cpp.find_library('dnnl'),
]
peer_arguments = ['-DNDEBUG'] + cpp.get_supported_arguments(
  '-Wno-uninitialized',
  '-Wno-maybe-uninitialized',
)
native = ['-march=native'] + peer_arguments

# On a CPU with AVX-512, the programs that end in -avx2 hold the peers to that set too.
peer_sets = {'': native}
if 'avx2' in kernel_arguments
  peer_sets += {'-avx2': ['-march=x86-64-v3'] + peer_arguments}
endif
kernels_main = static_library(
  'kernels_main',
  'kernels.cpp',
  cpp_args: '-DLASIUS_FANN_VERSION="@0@"'.format(fann_dep.version()),
  link_with: burners,
  dependencies: [support, dependency('benchmark', include_type: 'system')],
)
generation_main = static_library('generation_main', 'generation.cpp', dependencies: support)
network_peers = {}
foreach ending, arguments : peer_sets
  peers = static_library(
    'network_peers' + ending,
    files(
      'peers/fann_network.cpp',
      'peers/literal_colony.cpp',
      'peers/matrix_networks.cpp',
      'peers/matrix_products.cpp',
    ),
    cpp_args: arguments,
    dependencies: peer_deps,
  )
  network_peers += {ending: peers}
  executable('kernels' + ending, link_whole: kernels_main, link_with: peers, dependencies: support)
  executable('generation' + ending, link_whole: generation_main, link_with: peers, dependencies: support)
endforeach
foreach name : ['ants', 'growth', 'paper']
  executable(
    name,
    name + '.cpp',
    cpp_args: private_arguments,
    link_with: network_peers[''],
    dependencies: support,
  )
endforeach
timed_loops = files('support/timed_loops.cpp')
executable('tasks', 'tasks.cpp', 'threads/jobs.cpp', timed_loops, dependencies: support)

# A copy of the library that reports each load and store, with the kernels for AVX2.
if 'avx2' in kernel_arguments and cpp.get_id() == 'gcc'
  reporting = ['-fsanitize=thread', '--param=tsan-instrument-func-entry-exit=0', '-w']
  reported = {
    'include_directories': private_headers,
    'dependencies': dependencies + xsimd_dep,
    'override_options': ['optimization=1', 'unity_size=70'],
    'build_by_default': false,
  }
  reported_libraries = [
    static_library('reported', library_sources, cpp_args: library_arguments + unchecked + reporting, kwargs: reported),
    static_library(
      'reported_kernels',
      '../lib/simd/kernels.cpp',
      cpp_args: kernel_arguments['avx2'] + reporting + ['-DLASIUS_ISA_NAME="avx2"', '-DLASIUS_KERNELS=avx2_kernels'],
      kwargs: reported,
    ),
  ]
  executable(
    'traffic',
    files('threads/access_hooks.cpp', 'threads/jobs.cpp', 'threads/simulated_cores.cpp', 'threads/traffic.cpp'),
    support_sources,
    link_whole: reported_libraries,
    link_with: kernel_libraries,
    link_args: '-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset',
    include_directories: [bench_headers, command_headers],
    # Beside the plain library, the linker could take a function from either copy.
    dependencies: [dependencies, internals_dep.partial_dependency(compile_args: true, includes: true)],
    build_by_default: false,
  )
endif

textbook_tours = static_library(
  'textbook_tours',
  'peers/textbook_tours.cpp',
  cpp_args: native,
  dependencies: support,
)
foreach name : ['cluster', 'learners', 'mini_batch', 'mining', 'reading', 'routing']
  executable(
    name.replace('_', '-'),
    name + '.cpp',
    cpp_args: folders,
    link_with: textbook_tours,
    dependencies: support,
    override_options: ['optimization=1'],
  )
endforeach
executable(
  'walks',
  files('walks/compare.cpp', 'walks/selection.cpp', 'walks/sequencing.cpp'),
  dependencies: support,
)
executable(
  'optimisers',
  files('optimisers.cpp', 'peers/optimisers.cpp'),
  dependencies: [
    support,
    cpp.find_library('pagmo'),
    cpp.find_library('boost_serialization'),
    cpp.find_library('nlopt_cxx'),
  ],
)

executable(
  'costly-server',
  files(
    '../tools/cli/options/variable_spec.cpp',
    'costly/server.cpp',
  ),
  include_directories: command_headers,
  dependencies: internals_dep,
  override_options: ['optimization=1'],
)

shared_module(
  'engineering',
  files(
    'engineering/allocation.cpp',
    'engineering/bridge.cpp',
    'engineering/designs.cpp',
    'engineering/fits.cpp',
  ),
  include_directories: bench_headers,
  dependencies: internals_dep,
)

boosting_support = static_library(
  'boosting_support',
  files(
    'boosting/boosters.cpp',
    'boosting/mixed_table.cpp',
    'boosting/noisy_tables.cpp',
    'boosting/own_runs.cpp',
    'boosting/real_tables.cpp',
    'boosting/sparse_table.cpp',
    'boosting/split.cpp',
  ),
  cpp_args: folders,
  dependencies: support,
  override_options: ['optimization=1'],
)
foreach part : ['tables', 'trails', 'rows', 'sparse', 'threads', 'span']
  executable(
    'boosting-' + part,
    'boosting' / part + '.cpp',
    part == 'span' ? timed_loops : [],
    link_with: boosting_support,
    dependencies: support,
    override_options: ['optimization=1'],
  )
endforeach
foreach part : ['tables', 'size']
  executable(
    'designs-' + part,
    'designs' / part + '.cpp',
    link_with: boosting_support,
    dependencies: support,
    override_options: ['optimization=1'],
  )
endforeach
executable(
  'shipping-latency',
  'shipping/latency.cpp',
  cpp_args: folders,
  link_with: boosting_support,
  dependencies: support,
  override_options: ['optimization=1'],
)
