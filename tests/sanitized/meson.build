# The modules' tests, linked with a copy of the library that has a sanitizer. The tests' own
# objects are not compiled again. `tools/test --asan` and `--tsan` run these programs.
sanitized_tests = []
foreach module, tests : module_tests
  if module not in ['allocation', 'cli', 'paper']
    sanitized_tests += tests
  endif
endforeach
sanitized = {
  'include_directories': private_headers,
  'link_whole': sanitized_tests,
  'dependencies': dependencies + test_dependencies,
  'override_options': ['optimization=g', 'unity_size=70'],
  'build_by_default': false,
}

# Checks as calls compile faster. Those that are turned off are the slowest to compile.
asan = [
  '-fsanitize=address,undefined',
  '-fno-sanitize=null,vptr,object-size,pointer-overflow,alignment',
  '-fno-sanitize-recover=all',
  '-D_GLIBCXX_ASSERTIONS',
] + cpp.get_supported_arguments('--param=asan-instrumentation-with-call-threshold=0')
executable(
  'asan',
  library_sources,
  cpp_args: library_arguments + asan,
  link_args: asan,
  link_with: [test_support, loop_back_end, checked_kernel_libraries],
  kwargs: sanitized,
)

# TSan sees the sources that start parallel loops, whose definitions come before the modules' own.
# It cannot see TBB's synchronisation, so the loops run on plain threads.
threaded_sources = run_command(
  'grep',
  '-lE',
  'parallel_[a-z]+\\(|run_tasks\\(|<atomic>|<mutex>',
  library_sources,
  check: true,
).stdout().split()
plain_threads = static_library(
  'plain_threads',
  '../../lib/core/parallel_threads.cpp',
  cpp_args: '-fsanitize=thread',
  include_directories: private_headers,
  override_options: ['unity=off'],
  build_by_default: false,
)
executable(
  'tsan',
  threaded_sources,
  cpp_args: library_arguments + ['-fsanitize=thread'],
  link_args: ['-fsanitize=thread', '-Wl,--allow-multiple-definition'],
  link_with: [test_support, plain_threads, modules, kernel_libraries],
  kwargs: sanitized,
)
