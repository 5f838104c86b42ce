package_files = [
  '__init__.py',
  '_cells.py',
  '_combinatorial.py',
  '_core.pyi',
  '_estimator.py',
  '_estimators.py',
  '_minimize.py',
  '_objective.py',
  '_options.py',
  '_report.py',
  '_reporting.py',
  '_tables.py',
  '_variables.py',
  '_walks.py',
  'py.typed',
]

python.extension_module(
  '_core',
  binding_sources,
  dependencies: [
    report_dep,
    internals_dep,
    python.dependency(),
    dependency('pybind11', include_type: 'system'),
  ],
  link_args: '-Wl,--exclude-libs,ALL',
  gnu_symbol_visibility: 'hidden',
  override_options: lightly_optimised + ['unity_size=22'],
  install: is_installed,
  subdir: 'lasius',
)
if is_installed
  python.install_sources(package_files, subdir: 'lasius')
endif
foreach name : package_files
  configure_file(input: name, output: name, copy: true)
endforeach
