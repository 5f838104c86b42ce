project(
  'lasius',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=3'],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  cpp.get_supported_arguments(
    '-Wshadow',
    '-Wconversion',
    '-Wno-sign-conversion',  # which clang counts among those
    '-Wold-style-cast',
    '-Wno-restrict',  # g++ 12 warns falsely of "text" + string
    '-Wno-stringop-overflow',  # and of fmt::join
  ),
  language: 'cpp',
)

fmt_dep = dependency('fmt', include_type: 'system')
json_dep = dependency('nlohmann_json', include_type: 'system')
threads_dep = dependency('threads')
public_headers = include_directories('include')

subdir('lib')
subdir('tools')
if not meson.is_subproject()
  subdir('docs/examples')
endif
subdir('tests')
if get_option('benchmarks')
  subdir('bench')
endif
