#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace lasius::detail {

inline constexpr std::size_t cache_line = 64;

constexpr std::size_t ceil_div(std::size_t count, std::size_t divisor) {
  return (count + divisor - 1) / divisor;
}

constexpr std::size_t round_up(std::size_t count, std::size_t multiple) {
  return ceil_div(count, multiple) * multiple;
}

/// A row stride of an odd number of cache lines, so that a walk down a column uses every cache set.
template <class T>
constexpr std::size_t odd_line_stride(std::size_t count) {
  constexpr std::size_t per_line = cache_line / sizeof(T);
  return (ceil_div(count, per_line) | 1U) * per_line;
}

template <class T>
struct CacheAlignedAllocator {
  using value_type = T;

  CacheAlignedAllocator() = default;
  template <class Other>
  CacheAlignedAllocator(const CacheAlignedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{cache_line}));
  }
  void deallocate(T* memory, std::size_t /*count*/) {
    ::operator delete(memory, std::align_val_t{cache_line});
  }
  bool operator==(const CacheAlignedAllocator&) const = default;
};

/// Storage that the widest vector loads can use.
template <class T>
using AlignedVector = std::vector<T, CacheAlignedAllocator<T>>;

}  // namespace lasius::detail
