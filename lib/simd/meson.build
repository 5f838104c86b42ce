xsimd_dep = dependency('xsimd', include_type: 'system')

# name: [xsimd architecture, compiler flags]
if host_machine.cpu_family() == 'x86_64'
  instruction_sets = {
    'baseline': ['xsimd::sse2', ['-march=x86-64']],
    'avx2': ['xsimd::fma3<xsimd::avx2>', ['-march=x86-64-v3']],
    # g++ 12 warns falsely inside its own AVX-512 header.
    'avx512': [
      'xsimd::avx512dq',
      ['-march=x86-64-v4'] + cpp.get_supported_arguments(
        '-Wno-uninitialized',
        '-Wno-maybe-uninitialized',
      ),
    ],
  }
else
  instruction_sets = {'baseline': ['xsimd::default_arch', []]}
endif

# Lets g++ interleave independent chains of operations, which it does not try on x86 by default.
interleaving = cpp.get_id() == 'gcc' ? ['-fschedule-insns', '-fsched-pressure'] : []

# Instrumented in full, a flattened kernel takes minutes to compile.
sanitizing = get_option('b_sanitize') != 'none'
lightly = ['-fno-sanitize=undefined', '-fno-sanitize-address-use-after-scope']
lightly += cpp.get_id() == 'gcc' ? ['--param=asan-stack=0'] : []

kernel_libraries = []
checked_kernel_libraries = []  # with ASan, for tests/sanitized
kernel_arguments = {}
foreach name, settings : instruction_sets
  kernel_arguments += {name: settings[1] + ['-DLASIUS_ISA=' + name, '-DLASIUS_ARCH=' + settings[0]]}
  arguments = kernel_arguments[name] + [
    '-DLASIUS_ISA_NAME="@0@"'.format(name),
    '-DLASIUS_KERNELS=@0@_kernels'.format(name),
    '-DNDEBUG',
    # Only the source decides what is fused, so that equal formulas round equally.
    '-ffp-contract=off',
  ]
  kernels = {
    'sources': 'kernels.cpp',
    'dependencies': xsimd_dep,
    'include_directories': private_headers,
    'gnu_symbol_visibility': 'inlineshidden',
    'pic': true,
  }
  # Always optimised and never merged at link time: otherwise inline functions stay in the object,
  # and the linker may pick their AVX-512 copy for every CPU.
  kernel_libraries += static_library(
    'kernels_' + name,
    cpp_args: arguments + (sanitizing ? lightly : interleaving),
    override_options: [sanitizing ? 'optimization=1' : 'optimization=3', 'b_lto=false', 'debug=false'],
    kwargs: kernels,
  )
  checked_kernel_libraries += static_library(
    'checked_kernels_' + name,
    cpp_args: arguments + ['-fsanitize=address'] + lightly,
    override_options: ['optimization=1', 'b_lto=false', 'debug=false'],
    build_by_default: false,
    kwargs: kernels,
  )
endforeach
