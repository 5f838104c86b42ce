# The modules' tests, linked with a copy of the library that has a sanitizer. The tests' own
# objects are not compiled again. `tools/test --asan` and `--tsan` run these.
sanitizers = {
  'asan': {
    # The checks that are turned off are slow to compile, and ASan catches the same faults.
    'flags': [
      '-fsanitize=address,undefined',
      '-fno-sanitize=null,vptr,object-size,pointer-overflow,alignment',
      '-fno-sanitize-recover=all',
    ],
    'loops': files(
),
    'kernels': checked_kernel_libraries,
  },
  'tsan': {
    'flags': ['-fsanitize=thread'],
    # ThreadSanitizer cannot see TBB's synchronisation.
    'loops': files('../../lib/core/parallel_threads.cpp'),
    'kernels': kernel_libraries,
  },
}

sanitized_tests = []
foreach module, tests : module_tests
  if module not in ['allocation', 'cli', 'paper']
    sanitized_tests += tests
  endif
endforeach

foreach name, sanitizer : sanitizers
  executable(
    name,
    library_sources + sanitizer['loops'],
    cpp_args: library_arguments + sanitizer['flags'],
    link_args: sanitizer['flags'],
    include_directories: private_headers,
    link_whole: sanitized_tests,
    link_with: [test_support, sanitizer['kernels']],
    dependencies: dependencies + test_dependencies,
    override_options: ['optimization=g', 'unity_size=62'],
    build_by_default: false,
  )
endforeach
