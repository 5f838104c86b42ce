#include <bit>
#include <map>
#include <numeric>

#include "core/aligned.hpp"
#include "core/random.hpp"
#include "simd/dispatch.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("each kernel set draws by weight, and never a masked option") {
  detail::AlignedVector<float> weights(48, 1);
  detail::AlignedVector<float> scratch(48);
  detail::AlignedVector<int> options(48);
  std::iota(options.rbegin(), options.rend(), 0);
  weights[19] = 3;
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    std::vector<float> allowed(48);
    const auto spin = [&](float uniform) {
      return kernels->spin(
          {weights.data(), 38, scratch.data(), options.data(), allowed.data(), uniform});
    };
    CHECK(spin(0.5F) == 38);
    for (const std::size_t place : {3U, 16U, 19U, 37U}) allowed[47 - place] = 1;
    std::map<std::size_t, int> counts;
    for (int draw = 0; draw < 1'200; ++draw) ++counts[spin(static_cast<float>(draw) / 1'199)];
    CHECK(counts == std::map<std::size_t, int>{{3, 200}, {16, 200}, {19, 600}, {37, 200}});
  }
}

TEST_CASE("wheels that spin together give what each gives alone") {
  constexpr std::size_t stride = 32;
  constexpr std::size_t count = 7;
  detail::Random random(1);
  detail::AlignedVector<float> weights(stride);
  detail::AlignedVector<float> scratch(count * stride);
  detail::AlignedVector<int> options(stride);
  std::iota(options.begin(), options.end(), 0);
  for (float& weight : std::span(weights).first(20)) weight = random.uniform_float();
  std::vector<float> allowed(count * stride);  // the first wheel has no option
  for (float& mask : std::span(allowed).subspan(stride)) mask = static_cast<float>(random.below(2));
  std::vector<detail::Roulette> wheels;
  for (std::size_t at = 0; at < count * stride; at += stride) {
    wheels.push_back(
        {weights.data(), 20, &scratch[at], options.data(), &allowed[at], random.uniform_float()});
  }
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    std::array<std::size_t, count> picks{};
    kernels->spin_all(wheels.data(), count, picks.data());
    CHECK(picks.front() == 20);
    for (std::size_t w = 0; w < count; ++w) CHECK(picks.at(w) == kernels->spin(wheels[w]));
  }
}

TEST_CASE("each kernel set finds the nearest point") {
  detail::AlignedVector<float> x(48, HUGE_VALF);
  const detail::AlignedVector<float> zeros(48);
  std::iota(x.begin(), x.begin() + 37, 0.F);
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    for (std::size_t from = 0; from < 40; ++from) {
      CHECK(kernels->nearest({x.data(), zeros.data(), zeros.data(), 37,
                              static_cast<float>(from) + 0.25F, 1, 1}) ==
            std::min<std::size_t>(from, 36));
    }
  }
}

TEST_CASE("each kernel set evaporates trails within their limits, and weighs them") {
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    detail::AlignedVector<float> trails(32);
    std::iota(trails.begin(), trails.end(), 0.F);
    const detail::AlignedVector<float> heuristics(32, 3);
    detail::AlignedVector<float> weights(32);
    kernels->evaporate({.trails = trails.data(),
                        .heuristics = heuristics.data(),
                        .weights = weights.data(),
                        .count = 32,
                        .kept = 0.5F,
                        .lowest = 2,
                        .highest = 12});
    for (std::size_t i = 0; i < 32; ++i) {
      const float wanted = std::clamp(static_cast<float>(i) / 2, 2.F, 12.F);
      CHECK(trails[i] == wanted);
      CHECK(weights[i] == 3 * wanted);
    }
  }
}

TEST_CASE("each kernel set counts common bits, also in a long run of full words") {
  detail::Random random(1);
  detail::AlignedVector<std::uint32_t> one(1'600, ~0U);
  detail::AlignedVector<std::uint32_t> other = one;
  std::size_t wanted = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (i > 1'000) one[i] = static_cast<std::uint32_t>(random.bits());
    wanted += static_cast<std::size_t>(std::popcount(one[i]));
  }
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    CHECK(kernels->intersect(one.data(), other.data(), one.size(), other.data()) == wanted);
    CHECK(other == one);
  }
}

}  // namespace
}  // namespace lasius::test
