#include <array>
#include <numeric>

#include "core/aligned.hpp"
#include "core/random.hpp"
#include "simd/dispatch.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

using detail::AlignedVector;

constexpr std::size_t tree_rows = 5 * detail::tree_row_unit;

template <class T>
AlignedVector<T> drawn_below(double limit, std::size_t count, std::uint64_t seed) {
  detail::Random random(seed);
  AlignedVector<T> values(count);
  for (T& value : values) value = static_cast<T>(limit * random.uniform());
  return values;
}

/// The score of a cut, from the rows themselves.
double plain_cut_score(const detail::CutSearch& job, std::size_t cut) {
  const std::size_t width = job.columns + 1;
  std::vector<double> sums(2 * job.leaf_count * width);
  for (std::size_t i = 0; i < job.count; ++i) {
    const std::size_t leaf = std::size_t{2} * job.leaves[i] + (job.bins[job.rows[i]] > cut ? 1 : 0);
    for (std::size_t c = 0; c < width; ++c)
      sums[leaf * width + c] += job.derivatives[i * width + c];
  }
  double score = 0;
  for (std::size_t at = 0; at < sums.size(); at += width) {
    for (std::size_t c = 0; c < job.columns; ++c)
      score += sums[at + c] * sums[at + c] / (sums[at + job.columns] + job.ridge);
  }
  return score;
}

void check_cut_search(const detail::Kernels& kernels, std::size_t columns, std::size_t leaf_count,
                      unsigned shift) {
  constexpr std::size_t top_bin = 255;
  const auto bins = drawn_below<std::uint8_t>(top_bin + 1, tree_rows, 1);
  const auto rows = drawn_below<std::uint32_t>(tree_rows, 201, 2);
  const auto leaves = drawn_below<std::uint8_t>(static_cast<double>(leaf_count), rows.size(), 3);
  auto derivatives = drawn_below<float>(1, rows.size() * (columns + 1), 4);
  for (std::size_t i = 0; i < derivatives.size(); ++i)
    derivatives[i] -= i % (columns + 1) < columns ? 0.5F : 0;
  AlignedVector<float> histogram((top_bin + 2) * detail::tree_leaves * 2);
  std::vector<std::uint8_t> sampled_bins(rows.size());
  const detail::CutSearch job{rows.size(),        columns,    rows.data(), derivatives.data(),
                              leaves.data(),      leaf_count, bins.data(), top_bin,
                              /*offset=*/shift,   shift,      /*ridge=*/1, histogram.data(),
                              sampled_bins.data()};
  const detail::BestCut best = kernels.best_cut(job);
  double wanted = 0;
  for (std::size_t cut = (1U << shift) - shift - 1; cut < top_bin; cut += 1U << shift)
    wanted = std::max(wanted, plain_cut_score(job, cut));
  CHECK(best.score == Approx(wanted).epsilon(1e-4));
  CHECK(plain_cut_score(job, best.bin) == Approx(wanted).epsilon(1e-4));
  CHECK(sampled_bins.back() == bins[rows.back()]);
}

TEST_CASE("a histogram finds the cut that trying each one on the rows finds") {
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    for (const std::size_t columns : {1U, 3U}) {
      for (const std::size_t leaf_count : {1U, 4U, 32U}) {
        for (const unsigned shift : {0U, 3U})
          check_cut_search(*kernels, columns, leaf_count, shift);
      }
    }
  }
}

TEST_CASE("the gradients of trees are the slopes of each loss") {
  using detail::Head;
  const auto loss_of = [](Head head, std::vector<double> scores, double target) {
    if (head == Head::linear_squared) return std::pow(scores[0] - target, 2) / 2;
    if (head == Head::linear_absolute) return std::abs(scores[0] - target);
    if (head == Head::linear_poisson) return std::exp(scores[0]) - target * scores[0];
    if (scores.size() == 1) scores.insert(scores.begin(), 0);
    double total = 0;
    for (const double score : scores) total += std::exp(score);
    return std::log(total) - scores[static_cast<std::size_t>(target)];
  };
  const std::vector<std::pair<Head, std::size_t>> heads{{Head::linear_squared, 1},
                                                        {Head::linear_absolute, 1},
                                                        {Head::linear_poisson, 1},
                                                        {Head::softmax_entropy, 1},
                                                        {Head::softmax_entropy, 5}};
  const auto weights = drawn_below<float>(2, tree_rows, 1);
  AlignedVector<float> targets(tree_rows);
  targets[7] = 1;
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    for (const auto& entry : heads) {
      const auto [head, width] = entry;
      auto scores = drawn_below<float>(0.5, width * tree_rows, 2);
      for (float& score : scores) score += 0.2F;
      AlignedVector<float> gradients(scores.size());
      AlignedVector<float> curvatures(scores.size());
      std::vector<float> sizes(width);
      kernels->tree_gradients({head, width, tree_rows, tree_rows, scores.data(), targets.data(),
                               weights.data(), gradients.data(), curvatures.data(), sizes.data()});
      for (const std::size_t row : {std::size_t{7}, tree_rows - 1}) {
        std::vector<double> own(width);
        for (std::size_t k = 0; k < width; ++k) own[k] = scores[k * tree_rows + row];
        const double before = loss_of(head, own, targets[row]);
        own.back() += 1e-6;
        const double slope = (loss_of(head, own, targets[row]) - before) / 1e-6;
        CHECK(gradients[(width - 1) * tree_rows + row] ==
              Approx(weights[row] * slope).epsilon(1e-4));
      }
    }
  }
}

TEST_CASE("a sample's weighted gradients sum to those of the rows that it may take") {
  constexpr std::size_t rows = 64'000;
  const auto gradients = drawn_below<float>(1, rows, 1);
  const auto uniforms = drawn_below<float>(1, rows, 2);
  std::vector<std::uint8_t> roles(rows, detail::tree_leaves);
  std::fill_n(roles.begin(), rows / 2, 0);
  const std::array columns{gradients.data()};
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    std::vector<std::uint32_t> taken(rows);
    std::vector<float> derivatives(2 * rows);
    const std::size_t count =
        kernels->sample_rows({rows, 0, 1, columns.data(), columns.data(), roles.data(),
                              uniforms.data(), 0.4F, 0.1F, taken.data(), derivatives.data()});
    CHECK(static_cast<double>(count) == Approx(0.3 * rows / 2).epsilon(0.05));
    CHECK(taken[count - 1] < rows / 2);
    CHECK(std::reduce(derivatives.begin(), derivatives.end(), 0.0) ==
          Approx(rows / 2.0).epsilon(0.05));
  }
}

}  // namespace
}  // namespace lasius::test
