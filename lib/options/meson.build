sources += files(
  'methods.cpp',
  'options.cpp',
  'settings.cpp',
  'solve_methods.cpp',
  'value.cpp',
)
