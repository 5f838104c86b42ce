#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace lasius::detail {

/// Treats denormal numbers as 0 on this thread while it lives. Saturated units produce them, and
/// many x86 CPUs take a hundred cycles over each. Never call users' code under it.
class FlushDenormals {
 public:
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

#if defined(__x86_64__)
  FlushDenormals() { _mm_setcsr(saved_ | flush_to_zero | denormals_are_zero); }
  ~FlushDenormals() { _mm_setcsr(saved_); }

 private:
  static constexpr unsigned flush_to_zero = 0x8000;
  static constexpr unsigned denormals_are_zero = 0x40;
  unsigned saved_ = _mm_getcsr();
#else
  FlushDenormals() = default;
#endif
};

}  // namespace lasius::detail
