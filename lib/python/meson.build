# The package is laid out in the build folder too, so that PYTHONPATH can name it.
python = import('python').find_installation(pure: false)
is_installed = get_option('python') == 'alone'
binding_sources = files(
  'binding/cells.cpp',
  'binding/models.cpp',
  'binding/module.cpp',
  'binding/options.cpp',
  'binding/pages.cpp',
  'binding/problems.cpp',
  'binding/search.cpp',
  'binding/sparse_rows.cpp',
  'binding/waiting.cpp',
  'binding/walks.cpp',
)
subdir('lasius')
