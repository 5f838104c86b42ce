project(
  'lasius',
  'cpp',
  version: '0.3.0',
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

# A parent project gets the library alone, unless it asks for more.
builds_command = get_option('command').disable_auto_if(meson.is_subproject()).allowed()
tests_wanted = get_option('tests').disable_auto_if(meson.is_subproject()).require(builds_command)

# The command and the tests have no hot loops, and are slow to optimise, most of all with sanitizers.
lightly_optimised = [get_option('b_sanitize') == 'none' ? 'optimization=1' : 'optimization=0']

subdir('lib')
subdir('tools/report')
if get_option('python') != 'no'
  subdir('lib/python')
endif
if builds_command
  subdir('tools')
endif
if get_option('python') == 'alone'
  subdir_done()
endif
subdir('tools/packaging')
if cpp.has_header('doctest/doctest.h', required: tests_wanted)
  subdir('docs/examples')
  subdir('tests')
endif
if builds_command
  subdir('bench')
endif
