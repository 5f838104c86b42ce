sources += files(
  'checks.cpp',
  'container.cpp',
  'files.cpp',
  'json_file.cpp',
  'parallel.cpp',
  'stop_rule.cpp',
  'version.cpp',
)
