#include "learners/common/class_offsets.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "lasius/continuous.hpp"
#include "metrics/confusion.hpp"
#include "metrics/measure.hpp"

namespace lasius::detail {
namespace {

/// A row votes for each class by its probability to this power. That is nearly a vote for the
/// likeliest class, but smooth, so the offsets cannot fit single rows.
constexpr double sharpness = 6;
/// The loss is already weighted for the criterion, so the boundaries need not move far.
constexpr double largest_offset = 1.5;
constexpr std::size_t most_evaluations = 300;
/// Evaluations x rows x classes, which keeps the search well within a second.
constexpr std::size_t most_votes = 200'000'000;

std::vector<double> smooth_votes(const HeldOut& scored) {
  std::vector<double> votes = scored.outputs;
  for (double& vote : votes) vote = std::pow(vote, sharpness);
  return votes;
}

/// The shortfall if each row casts its `votes`, those for a class multiplied by its factor.
double shortfall_of_votes(const Dataset& data, Rows rows, std::span<const double> votes,
                          std::span<const double> factors, const Criterion& criterion) {
  const std::size_t classes = factors.size();
  const RowWeights weights(data);
  const std::vector<double>& targets = data.target().values;
  std::vector<double> cells(classes * classes);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::span<const double> own = votes.subspan(i * classes, classes);
    const double total = std::inner_product(own.begin(), own.end(), factors.begin(), 0.0);
    const double share = weights[rows[i]] / total;
    double* predicted = &cells[label_index(targets[rows[i]]) * classes];
    for (std::size_t c = 0; c < classes; ++c) predicted[c] += share * own[c] * factors[c];
  }
  return Confusion{cells, classes}.shortfall(criterion.metric, criterion.goal);
}

double auc_shortfall_of(const Dataset& data, const HeldOut& scored, const Criterion& criterion) {
  return auc_shortfall(measure(data, scored.rows, scored.outputs, criterion.goal).metrics.roc_auc);
}

}  // namespace

std::vector<double> best_class_offsets(const Dataset& data, const HeldOut& scored,
                                       const Criterion& criterion, std::uint64_t seed) {
  const std::size_t classes = data.target().labels.size();
  const std::vector<double> votes = smooth_votes(scored);

  // Only differences matter, so the last class keeps an offset of 0.
  std::vector<double> factors(classes, 1);
  const auto shortfall = [&](std::span<const double> offsets) {
    for (std::size_t c = 0; c < offsets.size(); ++c) factors[c] = std::exp(sharpness * offsets[c]);
    return shortfall_of_votes(data, scored.rows, votes, factors, criterion);
  };
  const std::size_t evaluations =
      std::clamp<std::size_t>(most_votes / votes.size(), 1, most_evaluations);
  const SolverOptions options{.run = {.seed = seed, .threads = 1, .max_evaluations = evaluations},
                              .start = {std::vector<double>(classes - 1)}};
  const Space space = Bounds::cube(classes - 1, -largest_offset, largest_offset);
  std::vector<double> offsets = minimize(shortfall, space, options).best;
  offsets.push_back(0);
  return offsets;
}

double shortfall_of(const Dataset& data, const HeldOut& scored, const Criterion& criterion) {
  if (criterion.metric == Metric::roc_auc) return auc_shortfall_of(data, scored, criterion);
  const std::size_t classes = data.target().labels.size();
  std::vector<double> votes(scored.outputs.size());
  for (std::size_t first = 0; first < votes.size(); first += classes) {
    votes[first + highest(std::span(scored.outputs).subspan(first, classes))] = 1;
  }
  return shortfall_of_votes(data, scored.rows, votes, std::vector<double>(classes, 1), criterion);
}

double smooth_shortfall_of(const Dataset& data, const HeldOut& scored, const Criterion& criterion) {
  if (criterion.metric == Metric::roc_auc) return auc_shortfall_of(data, scored, criterion);
  const std::vector<double> factors(data.target().labels.size(), 1);
  return shortfall_of_votes(data, scored.rows, smooth_votes(scored), factors, criterion);
}

}  // namespace lasius::detail
