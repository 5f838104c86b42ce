#include "simd/dispatch.hpp"

#include <cstdlib>
#include <string>

#include "lasius/error.hpp"
#include "lasius/system.hpp"

namespace lasius {
namespace detail {

// xsimd 8's own detection misreads CPUID and ignores whether the OS saves the wide registers.
std::vector<const Kernels*> supported_kernels() {
  std::vector<const Kernels*> sets{&baseline_kernels};
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
    sets.push_back(&avx2_kernels);
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512cd")) {
      sets.push_back(&avx512_kernels);
    }
  }
#endif
  return sets;
}

const Kernels& select_kernels(std::string_view name) {
  const auto sets = supported_kernels();
  if (name.empty()) return *sets.back();
  std::string choices;
  for (const Kernels* set : sets) {
    if (name == set->name) return *set;
    choices += choices.empty() ? "" : ", ";
    choices += set->name;
  }
  throw OptionError("LASIUS_ISA is '" + std::string(name) +
                    "', but must be a kernel set that this CPU runs: " + choices);
}

const Kernels& kernels() {
  static const Kernels& chosen = []() -> const Kernels& {
    const char* forced = std::getenv("LASIUS_ISA");
    return select_kernels(forced != nullptr ? forced : "");
  }();
  return chosen;
}

}  // namespace detail

std::string_view instruction_set() { return detail::kernels().name; }

}  // namespace lasius
