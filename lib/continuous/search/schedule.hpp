#pragma once

#include <cstddef>

#include "continuous/search/budget_share.hpp"
#include "continuous/search/record.hpp"

namespace lasius::detail {

struct ScheduleOptions {
  double usual_ant_share = 1;    ///< The ants' share of evaluations while neither side gains.
  bool ants_always = false;      ///< Whether the ants join every generation, whatever their share.
  bool ants_only_start = false;  ///< Whether the ants get a turn only between descents.
};

/// Decides who gets the next evaluations, the ants or the local search, and when and where a new
/// descent starts. It sees counts and gains, and never a point.
class Schedule {
 public:
  enum class Side { ants, local_search };
  enum class Restart { none, from_best, from_elsewhere };

  /// The state of the two sides: the ants and the local search.
  struct Status {
    bool descending = false;
    std::size_t descent_steps = 0;
    bool winding_down = false;  ///< The ants ask for the best solution to be polished.
  };

  /// At least one side has a turn.
  struct Turn {
    bool ants;
    bool local_search;
  };

  explicit Schedule(const ScheduleOptions& options)
      : ants_always_(options.ants_always),
        ants_only_start_(options.ants_only_start),
        share_(options.usual_ant_share) {}

  [[nodiscard]] Turn next_turn(const Status& status) const;
  /// A descent starts from the best solution if none has been there yet.
  [[nodiscard]] Restart next_restart(const Status& status) const;

  /// The ants' share of evaluations while neither side gains.
  void set_usual_ant_share(double share) { share_.set_usual(share); }

  void record_generation(const TurnOutcome& ants, const TurnOutcome& local) {
    share_.record(ants, local);
  }
  void record_new_best(Side finder) { best_is_new_ = finder == Side::ants; }
  void record_descent_start();
  /// A descent that found a minimum, or led nowhere. It was `cheap` if it had exact gradients.
  void record_descent_end(bool cheap) { share_.descent_ended(cheap); }
  /// A descent that ran out of steps at the best solution. The next one goes on from there.
  void record_descent_pause() { best_is_new_ = true; }

  void transfer_restarts(Record& record);
  void transfer_share(Record& record) { share_.transfer(*record.part("share")); }

 private:
  bool ants_always_;
  bool ants_only_start_;
  BudgetShare share_;
  bool best_is_new_ = false;  ///< No descent has started from the best solution or ended in it.
  bool polishing_ = false;    ///< The descent started from the best solution of its time.
};

}  // namespace lasius::detail
