#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "continuous/search/ranking.hpp"
#include "continuous/search/record.hpp"
#include "continuous/search/solution.hpp"
#include "core/stop_rule.hpp"

namespace lasius::detail {

/// Names a point that awaits its result. A ledger gives no two points the same ticket.
enum class Ticket : std::size_t {};

/// The accounts of a search. It hands out the points of the open generation with tickets, takes
/// their results in any order, and keeps the budget and the best solution. It does not know who
/// built a point.
template <class Real>
class Ledger {
 public:
  /// Throws OptionError for a limit that cannot be met.
  Ledger(std::size_t padded_dimensions, Ranking ranking, const RunOptions& run);

  /// Adds solutions to the open generation. The caller owns them, and keeps them until `close`.
  void enter(Batch<Real> solutions);
  [[nodiscard]] Batch<Real> generation() const { return generation_; }

  /// The tickets of the points that have no result yet, as far as the budget goes. Asking again
  /// gives the same ones, less those received.
  std::span<const Ticket> hand_out();
  /// Where the result of a ticket of the open generation is to be written.
  [[nodiscard]] Solution<Real>& solution(Ticket ticket) const {
    return *generation_[place_of(ticket)];
  }
  /// Counts the result that was written. It does nothing if there is none, or if the ticket is not
  /// out, so a result is never counted twice.
  void receive(Ticket ticket);

  /// Counts a result that has no ticket. It must stay until `close`, or until `settle_extras` if no
  /// generation is open.
  void receive_extra(Solution<Real>* result);
  [[nodiscard]] Batch<Real> extras() const { return extras_; }
  /// Lets the results without a ticket compete for the best, and then forgets them.
  void settle_extras();

  /// Whether every point of the open generation has its result.
  [[nodiscard]] bool complete() const;
  /// What the open generation has achieved so far, for the stop rule.
  [[nodiscard]] GenerationOutcome outcome() const;
  /// Fills in what follows from the best score.
  void describe(const Score& best, GenerationOutcome& outcome) const;
  /// Ends a complete generation. Returns the solution that became the best, or null.
  const Solution<Real>* close();

  /// The best of all results, the open generation's included. Unscored until the first result.
  [[nodiscard]] const Solution<Real>& best() const;
  /// The best result of the closed generations, whose evaluations `settled_evaluations` counts.
  [[nodiscard]] const Solution<Real>& settled_best() const { return best_; }
  [[nodiscard]] std::size_t settled_evaluations() const { return settled_evaluations_; }
  /// Whether so many results in a row were remembered ones that no new point is to be expected.
  [[nodiscard]] bool only_repeats() const;

  [[nodiscard]] const Ranking& ranking() const { return ranking_; }
  [[nodiscard]] StopRule& stop_rule() { return stop_; }
  [[nodiscard]] const StopRule& stop_rule() const { return stop_; }

  void transfer_counts(Record& record);
  void transfer_best(Record& record, std::size_t dimensions);

 private:
  /// The ticket's index in the open generation; past its end for a ticket of another generation.
  [[nodiscard]] std::size_t place_of(Ticket ticket) const {
    return static_cast<std::size_t>(ticket) - first_ticket_;
  }
  void count(const Solution<Real>& result);
  /// The open generation's best solution, if it beats the settled one.
  [[nodiscard]] const Solution<Real>* improvement() const;

  Ranking ranking_;
  StopRule stop_;
  Solution<Real> best_;
  std::size_t settled_evaluations_ = 0;
  std::size_t repeats_ = 0;  ///< Remembered results in a row.

  std::vector<Solution<Real>*> generation_;
  std::vector<Solution<Real>*> extras_;
  std::vector<bool> is_out_;  ///< By place in the generation: handed out, and not yet received.
  std::size_t first_ticket_ = 0;
  std::vector<Ticket> handed_out_;
};

}  // namespace lasius::detail
