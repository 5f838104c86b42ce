command = executable(
  'lasius',
  files(
    'arguments.cpp',
    'console.cpp',
    'evaluate.cpp',
    'flags.cpp',
    'info.cpp',
    'inspect.cpp',
    'main.cpp',
    'methods.cpp',
    'predict.cpp',
    'scores.cpp',
    'settings.cpp',
    'train.cpp',
    'values.cpp',
    'watcher.cpp',
  ),
  dependencies: [
    lasius_dep,
    dependency('CLI11', include_type: 'system'),
    fmt_dep,
    json_dep,
    threads_dep,
  ],
  # Nothing here is hot, and JSON and CLI11 are slow to optimise.
  override_options: ['optimization=1'],
)
