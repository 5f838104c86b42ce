kernel_paths = []
foreach kernels : kernel_libraries
  kernel_paths += '"@0@"'.format(kernels.full_path())
endforeach

tests = executable(
  'lasius_tests',
  files(
    'cli/cluster_test.cpp',
    'cli/evaluate_test.cpp',
    'cli/examples_test.cpp',
    'cli/faults_test.cpp',
    'cli/manual_test.cpp',
    'cli/minimize_test.cpp',
    'cli/report_test.cpp',
    'cli/solve_test.cpp',
    'cli/tables_test.cpp',
    'continuous/archive_test.cpp',
    'continuous/checkpoint_test.cpp',
    'continuous/edge_cases_test.cpp',
    'continuous/hybrid_test.cpp',
    'continuous/minimize_test.cpp',
    'continuous/stopping_test.cpp',
    'core/files_test.cpp',
    'core/layout_test.cpp',
    'core/parallel_test.cpp',
    'core/released_files_test.cpp',
    'data/dialects_test.cpp',
    'data/encoding_test.cpp',
    'data/read_test.cpp',
    'data/splits_test.cpp',
    'evaluation/cross_validation_test.cpp',
    'evaluation/paper_test.cpp',
    'evaluation/resampling_test.cpp',
    'graph/rules_test.cpp',
    'graph/walk_test.cpp',
    'mining/apriori_test.cpp',
    'mlp/allocation_test.cpp',
    'mlp/model_test.cpp',
    'mlp/train_test.cpp',
    'mlp/tuned_test.cpp',
    'problems/instances_test.cpp',
    'problems/solvers_test.cpp',
    'simd/ants_test.cpp',
    'simd/discrete_test.cpp',
    'simd/network_test.cpp',
    'simd/noise_test.cpp',
    'simd/objects_test.cpp',
    'support/main.cpp',
    'support/process.cpp',
    'support/support.cpp',
  ),
  cpp_args: private_arguments + mpi_arguments + [
    '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS',
    '-DLASIUS_SOURCE="@0@"'.format(meson.project_source_root()),
    '-DLASIUS_COMMAND="@0@"'.format(command.full_path()),
    '-DLASIUS_EXAMPLES="@0@/docs/examples"'.format(meson.project_build_root()),
    '-DLASIUS_KERNEL_LIBRARIES=' + ','.join(kernel_paths),
  ],
  dependencies: internals_dep,
  override_options: ['optimization=1'],
)
test('lasius', tests, depends: command, timeout: 1800)

if cpp.get_id() == 'clang'
  executable(
    'fuzz',
    files('../tools/values.cpp', '../tools/variable_spec.cpp', 'programs/fuzz.cpp'),
    link_args: '-fsanitize=fuzzer',
    dependencies: internals_dep,
    build_by_default: false,
  )
endif
