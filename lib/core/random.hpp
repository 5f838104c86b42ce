#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

namespace lasius::detail {

/// SplitMix64 (Steele, Lea and Flood). The standard library's distributions differ between
/// implementations, which would tie a seed's result to one of them.
class Random {
 public:
  static constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;  ///< 2^64 / the golden ratio

  /// In [0, 1), from the top 24 bits: as many as a float holds.
  static float float_of(std::uint64_t bits) { return static_cast<float>(bits >> 40U) * 0x1p-24F; }

  explicit Random(std::uint64_t key) : state_(key) {}

  std::uint64_t bits() {
    state_ += golden_step;
    std::uint64_t word = state_;
    word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27U)) * 0x94d049bb133111eb;
    return word ^ (word >> 31U);
  }

  /// In [0, 1), from the top 53 bits: as many as a double holds.
  double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

  float uniform_float() { return float_of(bits()); }

  double uniform(double lower, double upper) { return std::lerp(lower, upper, uniform()); }

  /// In [0, count).
  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(uniform() * static_cast<double>(count));
  }

  /// A standard normal value, by the Box-Muller transform.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  /// The Fisher-Yates shuffle.
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

/// The key of the stream at a place such as (seed, generation, ant). A task that draws from its own
/// stream gives the same result on any thread.
template <class... Indices>
std::uint64_t stream_key(std::uint64_t seed, Indices... indices) {
  std::uint64_t key = Random(seed).bits();
  ((key = Random(key ^ static_cast<std::uint64_t>(indices)).bits()), ...);
  return key;
}

}  // namespace lasius::detail
