#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/aligned.hpp"
#include "simd/dispatch.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

struct Draws {
  Draws(const detail::Kernels& kernels, std::size_t first, std::size_t count)
      : normal(count), uniform(count) {
    kernels.noise(0x0123456789abcdef, first, count, normal.data(), uniform.data());
  }

  detail::AlignedVector<float> normal;
  detail::AlignedVector<float> uniform;
};

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

/// Kolmogorov and Smirnov's statistic against the uniform distribution, times sqrt(n).
double distance_from_uniform(std::vector<double> values) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  double largest = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    largest = std::max(largest, std::abs(values[i] - static_cast<double>(i) / count));
  }
  return largest * std::sqrt(count);
}

TEST_CASE("noise is Threefry-2x32-13, as Random123 computes it") {
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    const Draws draws(*kernels, 0, 16);
    CHECK(draws.uniform[5] == 0xe2bdf3 * 0x1p-24F);
    CHECK(normal_cdf(draws.normal[5]) == Approx(0xb4125c * 0x1p-24).epsilon(1e-6));
  }
}

TEST_CASE("noise is normal and uniform, tails included") {
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    const Draws draws(*kernels, 0, 160'000);
    std::vector<double> quantiles(draws.normal.size());
    std::ranges::transform(draws.normal, quantiles.begin(), normal_cdf);
    CHECK(distance_from_uniform(quantiles) < 1.95);
    CHECK(distance_from_uniform({draws.uniform.begin(), draws.uniform.end()}) < 1.95);
    const auto far = std::ranges::count_if(draws.normal, [](float z) { return std::abs(z) > 3.2; });
    CHECK(static_cast<double>(far) == Approx(320'000 * normal_cdf(-3.2)).epsilon(0.2));
  }
}

TEST_CASE("a draw does not depend on where its batch starts") {
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    CHECK(Draws(*kernels, 48, 16).normal[2] == Draws(*kernels, 0, 64).normal[50]);
  }
}

}  // namespace
}  // namespace lasius::test
