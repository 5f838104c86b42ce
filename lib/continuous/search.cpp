#include "continuous/search.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

#include "core/parallel.hpp"
#include "core/random.hpp"

namespace lasius::detail {

template <class Real>
Search<Real>::Search(Box<Real> box, const GaussianRule& rule, const RunOptions& run,
                     Differentiate<Real> differentiate)
    : box_(std::move(box)),
      stop_(run),
      ant_count_(rule.ants),
      archive_({rule.archive_size, rule.ants, box_.padded_dimensions(), rule.guided}),
      ants_(rule, std::move(differentiate)) {}

template <class Real>
void Search<Real>::add_to_batch(std::size_t count) {
  while (batch_.size() < std::min(count, stop_.allowance())) {
    batch_.push_back(archive_.acquire());
    batch_.back()->wants_gradient = ants_.want_gradients();
  }
}

template <class Real>
Batch<Real> Search<Real>::ask() {
  if (!batch_.empty() || stop_.done()) return batch_;
  const std::uint64_t key = stream_key(stop_.options().seed, stop_.counts().batches);
  if (archive_.size() < archive_.capacity()) {
    add_to_batch(box_.is_point() ? 1 : archive_.capacity() - archive_.size());
    parallel_for(batch_.size(), static_cast<double>(2 * batch_.size() * box_.dimensions()),
                 [&](std::size_t i) { box_.draw(Random(stream_key(key, i)), batch_[i]->point); });
  } else {
    add_to_batch(ant_count_);
    ants_.build(archive_, box_, key, batch_);
  }
  return batch_;
}

template <class Real>
void Search<Real>::tell() {
  const Score before = best_score();
  GenerationOutcome outcome;
  for (Solution<Real>* solution : batch_) {
    if (!solution->scored) {
      archive_.release(solution);
      continue;
    }
    ++outcome.evaluations;
    if (solution->score.failed()) ++outcome.failures;
    archive_.offer(solution);
  }
  batch_.clear();

  const Score after = best_score();
  outcome.improved = after < before || stop_.counts().batches == 0;
  outcome.best_value = after.failed() ? std::numeric_limits<double>::quiet_NaN() : after.value;
  outcome.reached_goal = stop_.options().stop_at >= outcome.best_value;
  if constexpr (std::is_same_v<Real, double>) outcome.best = best();
  stop_.record(outcome);
  if (box_.is_point()) stop_.finish(StopReason::converged);
}

template <class Real>
std::span<const Real> Search<Real>::best() const {
  if (archive_.size() == 0) return {};
  return {archive_.members().front()->point, box_.dimensions()};
}

template <class Real>
Score Search<Real>::best_score() const {
  return archive_.size() == 0 ? Score{} : archive_.members().front()->score;
}

template class Search<float>;
template class Search<double>;

}  // namespace lasius::detail
