kernel_paths = []
foreach kernels : kernel_libraries
  kernel_paths += '"@0@"'.format(kernels.full_path())
endforeach

# Tests have no hot loops, and take far longer to optimise than to run.
testing = {
  'cpp_args': private_arguments + mpi_arguments + onnx_arguments + [
    '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS',
    '-DLASIUS_SOURCE="@0@"'.format(meson.project_source_root()),
    '-DLASIUS_COMMAND="@0@/tools/lasius"'.format(meson.project_build_root()),
    '-DLASIUS_EXAMPLES="@0@/docs/examples"'.format(meson.project_build_root()),
    '-DLASIUS_KERNEL_LIBRARIES=' + ','.join(kernel_paths),
  ],
  'dependencies': internals_dep.partial_dependency(compile_args: true, includes: true),
  'override_options': ['optimization=0', 'unity_size=32'],
}
test_dependencies = [cpp.find_library('rapidcheck'), has_onnx ? cpp.find_library('onnx') : []]

subdir('support')
test_support = static_library('support', test_sources, kwargs: testing)

# Each folder has a program, such as build/tests/data_tests.
module_tests = {}
foreach module : [
  'allocation',
  'cli',
  'continuous',
  'core',
  'data',
  'evaluation',
  'graph',
  'learners',
  'mining',
  'model',
  'paper',
  'qap',
  'release',
  'simd',
  'tsp',
]
  subdir(module)
  module_tests += {module: static_library(module, test_sources, kwargs: testing)}
  program = executable(
    module + '_tests',
    link_whole: module_tests[module],
    link_with: test_support,
    dependencies: [internals_dep, test_dependencies],
  )
  test(module, program, depends: command, timeout: 600)
endforeach

# What some tests run.
alias_target('programs', programs, examples)

subdir('sanitized')

if cpp.get_id() == 'clang'
  executable(
    'fuzz',
    command_sources + files('programs/fuzz.cpp'),
    include_directories: [command_headers, '.'],
    link_args: '-fsanitize=fuzzer',
    dependencies: command_deps + internals_dep,
    override_options: ['unity_size=22'],
    build_by_default: false,
  )
endif
