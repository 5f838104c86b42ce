#pragma once

#include <span>
#include <vector>

#include "continuous/archive.hpp"
#include "continuous/box.hpp"
#include "continuous/gaussian_ants.hpp"
#include "core/stop_rule.hpp"
#include "lasius/continuous.hpp"

namespace lasius::detail {

/// The one continuous colony: `minimize` and Colony run it in double, training in float. Call it
/// inside Workers::run.
template <class Real>
class Search {
 public:
  Search(Box<Real> box, const GaussianRule& rule, const RunOptions& run,
         Differentiate<Real> differentiate = {});

  /// The next solutions to score: random ones until the archive is full, then the ants'.
  Batch<Real> ask();

  /// Takes back the batch, with those of its solutions that were scored.
  void tell();

  /// The whole search. `evaluate` scores a batch, as far as the stop rule lets it.
  template <class Evaluate>
  void run(const Evaluate& evaluate) {
    while (!stop_.done()) {
      evaluate(ask(), stop_);
      tell();
    }
  }

  [[nodiscard]] const StopRule& stop_rule() const { return stop_; }
  /// Empty until a solution has been scored.
  [[nodiscard]] std::span<const Real> best() const;
  [[nodiscard]] Score best_score() const;

 private:
  void add_to_batch(std::size_t count);

  Box<Real> box_;
  StopRule stop_;
  std::size_t ant_count_;
  Archive<Real> archive_;
  GaussianAnts<Real> ants_;
  std::vector<Solution<Real>*> batch_;
};

}  // namespace lasius::detail
