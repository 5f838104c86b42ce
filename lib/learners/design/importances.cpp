#include "learners/design/importances.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>

#include "core/parallel.hpp"
#include "core/random.hpp"

namespace lasius::detail {
namespace {

/// The work grows with the rows and with the square of the features.
constexpr std::size_t most_shuffled_features = 1'000;
constexpr std::size_t most_shuffled_rows = 12'000;

std::vector<std::vector<std::size_t>> features_by_input(const Features& features,
                                                        std::size_t inputs) {
  std::vector<std::vector<std::size_t>> by_input(inputs);
  std::size_t feature = 0;
  for (const Curve& curve : features.curves) {
    if (curve.cross) by_input[features.crosses[*curve.cross].second].push_back(feature);
    by_input[curve.input].push_back(feature++);
  }
  for (const Embedding& embedding : features.embeddings) {
    by_input[embedding.input].push_back(feature++);
  }
  return by_input;
}

/// A sample of each fold's held-out examples, in random order.
class HeldOutSample {
 public:
  HeldOutSample(const DesignTask& task, Candidate& candidate) : task_(task), candidate_(candidate) {
    Random random(task.plan.run.seed);
    for (std::size_t fold = 0; fold < task.folds(); ++fold) {
      std::vector<std::uint32_t>& own = examples_.emplace_back(task.folded.split_of(fold).held_out);
      random.shuffle(own);
      own.resize(std::min(own.size(), most_shuffled_rows / task.folds()));
    }
  }

  [[nodiscard]] std::vector<double> losses() const {
    std::vector<HeldOut> by_fold(examples_.size());
    parallel_for(examples_.size(), [&](std::size_t fold) {
      candidate_.setup->add_outputs(candidate_.networks.at(fold).weights, examples_[fold],
                                    by_fold[fold]);
    });
    HeldOut all;
    for (const HeldOut& held : by_fold) all.add(held.rows, held.outputs);
    return task_.row_losses(all);
  }

  /// Swaps these features between pairs of examples, so a second call undoes the first.
  void trade(std::span<const std::size_t> features) {
    LookupExamples& encoded = candidate_.setup->examples();
    for (const std::vector<std::uint32_t>& own : examples_) {
      for (std::size_t i = 0; i + 1 < own.size(); i += 2) {
        for (const std::size_t feature : features) {
          std::swap(encoded.position(own[i], feature), encoded.position(own[i + 1], feature));
        }
      }
    }
  }

 private:
  const DesignTask& task_;
  Candidate& candidate_;
  std::vector<std::vector<std::uint32_t>> examples_;
};

Importance importance_of(std::span<const double> before, std::span<const double> after) {
  double rise = 0;
  double squares = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    rise += after[i] - before[i];
    squares += (after[i] - before[i]) * (after[i] - before[i]);
  }
  const double loss = std::accumulate(before.begin(), before.end(), 0.0);
  if (!std::isnormal(squares) || !std::isnormal(loss)) return {};
  return {.rise = rise / loss, .z = rise / std::sqrt(squares)};
}

}  // namespace

std::vector<Importance> permutation_importances(const DesignTask& task, Candidate& candidate) {
  const Features& features = *candidate.setup->network().features();
  std::vector<Importance> importances(candidate.design.columns.size());
  if (features.positions() > most_shuffled_features) return importances;
  const auto by_input = features_by_input(features, importances.size());
  HeldOutSample sample(task, candidate);
  const std::vector<double> before = sample.losses();
  for (std::size_t input = 0; input < importances.size(); ++input) {
    if (by_input[input].empty()) continue;
    if (task.options.solver.run.cancel.stop_requested()) break;
    sample.trade(by_input[input]);
    importances[input] = importance_of(before, sample.losses());
    sample.trade(by_input[input]);
  }
  return importances;
}

}  // namespace lasius::detail
