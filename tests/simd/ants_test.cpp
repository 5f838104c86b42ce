#include <cmath>

#include "core/aligned.hpp"
#include "core/random.hpp"
#include "simd/dispatch.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

using detail::AlignedVector;

/// One ant, guided by the archive's first member, on two tiles of dimensions.
template <class Real>
struct OneAnt {
  static constexpr std::size_t size = 2 * detail::ant_tile<Real>;
  static constexpr std::uint64_t key = 77;

  /// Every dimension holds the same values.
  OneAnt(const detail::Kernels& set, std::initializer_list<Real> members) : kernels(set) {
    for (const Real value : members) archive.emplace_back(size, value);
    kernels.noise(key, 0, size, normal.data(), uniform.data());
  }

  [[nodiscard]] AlignedVector<Real> build() const { return build_from({0}).front(); }

  /// Several ants with the same noise, guided by the members of these ranks.
  [[nodiscard]] std::vector<AlignedVector<Real>> build_from(
      const std::vector<std::size_t>& ranks) const {
    std::vector<const Real*> members;
    members.reserve(archive.size());
    for (const auto& member : archive) members.push_back(member.data());
    std::vector points(ranks.size(), AlignedVector<Real>(size));
    AlignedVector<Real> scratch(archive.size() * detail::ant_tile<Real>);
    std::vector<detail::AntPlan<Real>> plans;
    plans.reserve(ranks.size());
    for (std::size_t a = 0; a < ranks.size(); ++a) {
      plans.push_back(
          {members[ranks[a]], gradient.empty() ? nullptr : gradient.data(), points[a].data(), key});
    }
    const detail::Construction<Real> job{members.data(), members.size(), plans.data(),
                                         plans.size(),   lower.data(),   upper.data(),
                                         Real{0.5},      plain_share,    Real{0.125}};
    if constexpr (std::is_same_v<Real, float>) {
      kernels.build_float_ants(job, 0, size, scratch.data());
    } else {
      kernels.build_double_ants(job, 0, size, scratch.data());
    }
    return points;
  }

  /// Checks each dimension against a function of its index.
  void check(const std::function<double(std::size_t)>& wanted) const {
    const auto point = build();
    for (std::size_t j = 0; j < size; ++j) CHECK(point[j] == Approx(wanted(j)).epsilon(1e-5));
  }

  const detail::Kernels& kernels;
  std::vector<AlignedVector<Real>> archive;
  AlignedVector<Real> gradient;
  AlignedVector<Real> lower = AlignedVector<Real>(size, -1000);
  AlignedVector<Real> upper = AlignedVector<Real>(size, 1000);
  Real plain_share = 0;
  AlignedVector<float> normal = AlignedVector<float>(size);
  AlignedVector<float> uniform = AlignedVector<float>(size);
};

// In these cases xi is 0.5 and the floor 0.125. The guide is at 2, and the others lie at distances
// -2, 0, +1 and +5 from it.
TEST_CASE_TEMPLATE("steps follow the equations on a hand-worked archive", Real, float, double) {
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    OneAnt<Real> ant(*kernels, {2, 0, 2, 3, 7});
    const auto plain = [&](std::size_t j) { return 2 + ant.normal[j] * 0.5 * 8 / 4; };
    const auto upward = [&](std::size_t j) { return 2 + std::abs(ant.normal[j]) * 0.5 * 6 / 2; };
    ant.check(plain);
    ant.gradient.assign(ant.size, -3);
    ant.check(upward);
    ant.gradient.assign(ant.size, 1e-20F);
    ant.check([&](std::size_t j) { return 2 - std::abs(ant.normal[j]) * 0.5 * 2 / 1; });
    ant.gradient.assign(ant.size, 0);
    ant.check([](std::size_t) { return 2; });
    for (const Real broken : {NAN, INFINITY, -INFINITY}) {
      ant.gradient.assign(ant.size, broken);
      ant.check(plain);
    }
    ant.gradient.assign(ant.size, -3);
    ant.plain_share = 0.25;
    ant.check([&](std::size_t j) { return ant.uniform[j] < 0.25 ? plain(j) : upward(j); });
  }
}

TEST_CASE_TEMPLATE("the floor holds for a near side and an empty one", Real, float, double) {
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    OneAnt<Real> ant(*kernels, {-16, -15, -16});
    ant.gradient.assign(ant.size, -1);
    ant.check([&](std::size_t j) { return -16 + std::abs(ant.normal[j]) * 2; });
    ant.gradient.assign(ant.size, 1);
    ant.check([&](std::size_t j) { return -16 - std::abs(ant.normal[j]) * 2; });
  }
}

TEST_CASE_TEMPLATE("a contracted archive far from 0 keeps its deviation", Real, float, double) {
  constexpr Real centre = 512;
  constexpr Real unit = centre * std::numeric_limits<Real>::epsilon();
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    OneAnt<Real> ant(*kernels, {centre, centre + 64 * unit, centre + 128 * unit});
    ant.archive.insert(ant.archive.end(), 94, ant.archive.back());
    const double deviation = 0.5 * (64 + 95 * 128) / 96;
    const auto point = ant.build();
    for (std::size_t j = 0; j < ant.size; ++j) {
      CHECK(std::abs((point[j] - centre) / unit - ant.normal[j] * deviation) <= 0.51);
    }
  }
}

TEST_CASE_TEMPLATE("ants follow their own guides, shared or not", Real, float, double) {
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    OneAnt<Real> ant(*kernels, {0, 2, 2, 3, 7});
    ant.gradient.assign(ant.size, 1);
    const auto points = ant.build_from({1, 1, 4, 0});
    const std::array deviations{0.5 * 2, 0.5 * 2, 0.5 * (7 + 5 + 5 + 4) / 4, 0.0};
    const std::array guides{2, 2, 7, 0};
    for (std::size_t a = 0; a < points.size(); ++a) {
      for (std::size_t j = 0; j < ant.size; ++j) {
        const double wanted = guides.at(a) - std::abs(ant.normal[j]) * deviations.at(a);
        CHECK(points[a][j] == Approx(wanted).epsilon(1e-5));
      }
    }
  }
}

TEST_CASE_TEMPLATE("a step out of the box ends on the bound", Real, float, double) {
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    OneAnt<Real> ant(*kernels, {0, 4});
    ant.lower.assign(ant.size, -1);
    ant.upper.assign(ant.size, 0.5);
    ant.check([&](std::size_t j) { return std::clamp(ant.normal[j] * 2.0, -1.0, 0.5); });
  }
}

TEST_CASE_TEMPLATE("with rho = 1 a guided ant is a plain one, bit for bit", Real, float, double) {
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    OneAnt<Real> ant(*kernels, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    detail::Random random(1);
    for (auto& member : ant.archive) {
      for (Real& value : member) value = static_cast<Real>(random.normal());
    }
    const auto plain = ant.build();
    ant.gradient = ant.archive.back();
    CHECK(ant.build() != plain);
    ant.plain_share = 1;
    CHECK(ant.build() == plain);
  }
}

}  // namespace
}  // namespace lasius::test
