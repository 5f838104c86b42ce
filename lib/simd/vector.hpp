#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <xsimd/xsimd.hpp>

// The vector types of the instruction set being compiled, and what differs between xsimd versions.
// LASIUS_ISA, the set's name, is also its namespace.
namespace lasius::detail::LASIUS_ISA {

using Arch = LASIUS_ARCH;

template <class T>
using Vector = xsimd::batch<T, Arch>;
using Floats = Vector<float>;
using Words = Vector<std::uint32_t>;

inline constexpr std::size_t lanes = Floats::size;

#if defined(__AVX512F__) || defined(__aarch64__)
inline constexpr std::size_t vector_registers = 32;
#else
inline constexpr std::size_t vector_registers = 16;
#endif

template <class T>
Vector<T> load(const T* aligned) {
  return Vector<T>::load_aligned(aligned);
}

/// Pins a load to this place. Otherwise g++ repeats it for each use, or hoists it and spills a sum.
inline Floats in_register(Floats vector) {
#if defined(__x86_64__) && !defined(__clang__)
  asm volatile("" : "+v"(vector.data));
#endif
  return vector;
}

template <class To, class From>
Vector<To> reinterpret(const Vector<From>& vector) {
#if XSIMD_VERSION_MAJOR < 10
  return xsimd::bitwise_cast<Vector<To>>(vector);
#else
  return xsimd::bitwise_cast<To>(vector);
#endif
}

template <class T>
T sum_lanes(const Vector<T>& vector) {
#if XSIMD_VERSION_MAJOR < 9
  return xsimd::hadd(vector);
#else
  return xsimd::reduce_add(vector);
#endif
}

/// xsimd 8 has no such reduction.
inline float largest_lane(const Floats& vector) {
  float largest = vector.data[0];
  for (std::size_t lane = 1; lane < lanes; ++lane) {
    largest = vector.data[lane] > largest ? vector.data[lane] : largest;
  }
  return largest;
}

/// Lane i is the sum of the lanes of vectors[i].
inline Floats sum_each(const Floats* vectors) {
#if defined(__AVX512F__)
  // xsimd 8's haddp returns these sums out of order.
  const auto pairs = [&](std::size_t i) {
    return Floats(_mm512_unpacklo_ps(vectors[i], vectors[i + 1])) +
           Floats(_mm512_unpackhi_ps(vectors[i], vectors[i + 1]));
  };
  const auto fours = [&](std::size_t i) {
    const Floats low = pairs(i);
    const Floats high = pairs(i + 2);
    return Floats(_mm512_shuffle_ps(low, high, 0x44)) + Floats(_mm512_shuffle_ps(low, high, 0xee));
  };
  const auto fold = [](const Floats& low, const Floats& high) {
    return Floats(_mm512_shuffle_f32x4(low, high, 0x88)) +
           Floats(_mm512_shuffle_f32x4(low, high, 0xdd));
  };
  return fold(fold(fours(0), fours(4)), fold(fours(8), fours(12)));
#else
  return xsimd::haddp(vectors);
#endif
}

/// a b + c. xsimd 8 does not fuse its own on AVX-512.
template <class T>
Vector<T> multiply_add(const Vector<T>& a, const Vector<T>& b, const Vector<T>& c) {
#if defined(__AVX512F__)
  if constexpr (std::is_same_v<T, float>) {
    return _mm512_fmadd_ps(a, b, c);
  } else {
    return _mm512_fmadd_pd(a, b, c);
  }
#else
  return xsimd::fma(a, b, c);
#endif
}

/// c - a b. The compiler does not fold a negation into `multiply_add`.
inline Floats subtract_product(const Floats& c, const Floats& a, const Floats& b) {
#if defined(__AVX512F__)
  return _mm512_fnmadd_ps(a, b, c);
#else
  return xsimd::fnma(a, b, c);
#endif
}

/// x, held between -reach and reach.
inline Floats within(const Floats& x, float reach) {
#if defined(__AVX512F__)
  constexpr int least_magnitude_with_own_sign = 2;
  return _mm512_range_ps(x, Floats(reach), least_magnitude_with_own_sign);
#else
  return xsimd::min(xsimd::max(x, Floats(-reach)), Floats(reach));
#endif
}

template <int Bits>
Words rotate_left(const Words& words) {
#if defined(__AVX512F__)
  return _mm512_rol_epi32(words, Bits);
#else
  return (words << Bits) | (words >> (32 - Bits));
#endif
}

/// sum + term in the chosen lanes. Only AVX-512 can mask an addition; elsewhere a blend is slow.
template <class T>
Vector<T> add_where(const xsimd::batch_bool<T, Arch>& chosen, const Vector<T>& sum,
                    const Vector<T>& term) {
#if defined(__AVX512F__)
  return xsimd::select(chosen, sum + term, sum);
#elif defined(__x86_64__)
  return sum + (term & Vector<T>(chosen.data));
#else
  return sum + xsimd::select(chosen, term, Vector<T>(0));
#endif
}

/// Counts, lane by lane, how often a comparison has held.
template <class T>
class Tally {
 public:
  void add(const xsimd::batch_bool<T, Arch>& holds) {
    counts_ = add_where(holds, counts_, Vector<T>(1));
  }
  [[nodiscard]] Vector<T> counts() const { return counts_; }

 private:
  Vector<T> counts_ = Vector<T>(0);
};

#if defined(__AVX2__) && !defined(__AVX512F__)
/// Here a true lane has the bits of the integer -1, which saves an operation.
template <>
class Tally<float> {
 public:
  void add(const xsimd::batch_bool<float, Arch>& holds) {
    counts_ -= reinterpret<std::int32_t>(Floats(holds.data));
  }
  [[nodiscard]] Floats counts() const { return xsimd::to_float(counts_); }

 private:
  Vector<std::int32_t> counts_ = Vector<std::int32_t>(0);
};
#endif

/// Each lane plus those before it, in steps that double. xsimd 8 cannot move lanes.
template <std::size_t Shift = 1>
Floats running_sums(const Floats& vector) {
  if constexpr (Shift == lanes) {
    return vector;
  } else {
    const Floats shifted = [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
      return Floats(
          __builtin_shufflevector(Floats(0.F).data, vector.data, (lanes + Lane - Shift)...));
    }(std::make_index_sequence<lanes>{});
    return running_sums<2 * Shift>(vector + shifted);
  }
}

/// In every lane.
inline Floats last_lane(const Floats& vector) {
  return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
    return Floats(__builtin_shufflevector(vector.data, vector.data, (0 * Lane + lanes - 1)...));
  }(std::make_index_sequence<lanes>{});
}

/// values[indices[i]] in the first `Count` lanes, and 0 in the others. Plain loads beat the gather
/// instruction on many CPUs.
template <std::size_t Count = lanes>
Floats gather(const float* values, const int* indices) {
  return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
    return Floats(Floats::register_type{values[indices[Lane]]...});
  }(std::make_index_sequence<Count>{});
}

/// table[indices[i] modulo 64] in each lane. Neither needs alignment.
inline Floats look_up_64(const float* table, const std::uint8_t* indices) {
#if defined(__AVX512F__)
  const __m512i wide = _mm512_cvtepu8_epi32(_mm_loadu_epi8(indices));
  const auto among_32 = [&](const float* part) {
    return _mm512_permutex2var_ps(_mm512_loadu_ps(part), wide, _mm512_loadu_ps(part + lanes));
  };
  const __mmask16 is_high = _mm512_test_epi32_mask(wide, _mm512_set1_epi32(32));
  return _mm512_mask_blend_ps(is_high, among_32(table), among_32(table + 32));
#else
  return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
    return Floats(Floats::register_type{table[indices[Lane] % 64]...});
  }(std::make_index_sequence<lanes>{});
#endif
}

/// Bit i is set if lane i is true.
inline std::uint32_t lane_bits(const xsimd::batch_bool<float, Arch>& chosen) {
#if defined(__AVX512F__)
  return chosen.data;
#elif defined(__AVX2__)
  return static_cast<std::uint32_t>(_mm256_movemask_ps(chosen));
#elif defined(__x86_64__)
  return static_cast<std::uint32_t>(_mm_movemask_ps(chosen));
#else
  std::uint32_t bits = 0;
  for (std::size_t lane = 0; lane < lanes; ++lane) bits |= (chosen.get(lane) ? 1U : 0U) << lane;
  return bits;
#endif
}

/// Calls `body` with 0 to Count - 1 as constants, so that arrays of vectors stay in registers.
template <std::size_t Count, class Body>
void unroll(const Body& body) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (body(std::integral_constant<std::size_t, Index>{}), ...);
  }(std::make_index_sequence<Count>{});
}

/// Calls `body` with `count`, from 1 to Most, as a constant.
template <std::size_t Most, class Body>
void with_constant(std::size_t count, const Body& body) {
  if constexpr (Most > 1) {
    if (count < Most) return with_constant<Most - 1>(count, body);
  }
  body(std::integral_constant<std::size_t, Most>{});
}

}  // namespace lasius::detail::LASIUS_ISA
