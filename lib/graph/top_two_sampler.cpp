#include "graph/top_two_sampler.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/parallel.hpp"

namespace lasius::detail {

namespace {

/// A weight's bits above its index. Weights are not negative, so the keys sort as they do, and
/// `min` and `max` carry the index along without a branch.
std::uint64_t weight_key(float weight, std::size_t index) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(weight)} << 32U | index;
}
float weight_in_key(std::uint64_t key) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32U));
}
std::uint32_t index_in_key(std::uint64_t key) { return static_cast<std::uint32_t>(key); }

}  // namespace

TopTwoSampler::Row TopTwoSampler::find_top_two(std::size_t state) const {
  const float* weights = trails_->weights(state);
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  float others = 0;
  for (std::size_t i = 0; i < width_; ++i) {
    const std::uint64_t key = weight_key(weights[i], i);
    const std::uint64_t not_first = std::min(first, key);
    const std::uint64_t third = std::min(second, not_first);
    first = std::max(first, key);
    second = std::max(second, not_first);
    others += weight_in_key(third);
  }
  const int* candidates = trails_->candidates(state);
  return {.choices = {candidates[index_in_key(first)], candidates[index_in_key(second)]},
          .weights = {weights[index_in_key(first)], weights[index_in_key(second)]},
          .others = others};
}

bool TopTwoSampler::have_trails_formed() const {
  constexpr std::size_t sample_step = 16;
  std::size_t formed = 0;
  for (std::size_t state = 0; state < rows_.size(); state += sample_step) {
    // An ant usually arrives from one of the top two, so the lighter must outweigh the rest alone.
    const Row row = find_top_two(state);
    if (row.weights[1] > least_lead * row.others) formed += sample_step;
  }
  return 2 * formed > rows_.size();
}

void TopTwoSampler::refresh() {
  constexpr std::size_t rows_a_task = 256;
  pays_ = have_trails_formed();
  if (!pays_) return;

  const auto nanoseconds = static_cast<double>(rows_.size() * width_);
  parallel_ranges(rows_.size(), rows_a_task, nanoseconds, [&](std::size_t begin, std::size_t end) {
    for (std::size_t state = begin; state < end; ++state) rows_[state] = find_top_two(state);
  });
}

int TopTwoSampler::draw_other(std::size_t state, const float* allowed, float target) const {
  const float* weights = trails_->weights(state);
  const int* candidates = trails_->candidates(state);
  const auto [first, second] = rows_[state].choices;
  for (std::size_t i = 0; i < width_; ++i) {
    const int choice = candidates[i];
    // Multiplying by 0 or 1 saves a branch that could not be predicted.
    const int is_other = static_cast<int>(choice != first) & static_cast<int>(choice != second);
    target -= weights[i] * static_cast<float>(is_other);
    if (target < 0) return allowed[choice] != 0 ? choice : rejected;
  }
  return rejected;
}

}  // namespace lasius::detail
