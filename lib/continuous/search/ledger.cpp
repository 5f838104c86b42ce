#include "continuous/search/ledger.hpp"

#include <algorithm>
#include <limits>

namespace lasius::detail {
namespace {

/// The limit that Evaluation::remembered documents.
constexpr std::size_t most_repeats = 10'000;

}  // namespace

template <class Real>
Ledger<Real>::Ledger(std::size_t padded_dimensions, Ranking ranking, const RunOptions& run)
    : ranking_(ranking), stop_(run) {
  best_.point.resize(padded_dimensions);
}

template <class Real>
void Ledger<Real>::enter(Batch<Real> solutions) {
  generation_.insert(generation_.end(), solutions.begin(), solutions.end());
  is_out_.resize(generation_.size(), false);
}

template <class Real>
std::span<const Ticket> Ledger<Real>::hand_out() {
  handed_out_.clear();
  const std::size_t allowance = stop_.done() ? 0 : stop_.allowance();
  for (std::size_t place = 0; place < generation_.size(); ++place) {
    if (handed_out_.size() == allowance) break;
    if (generation_[place]->scored) continue;
    is_out_[place] = true;
    handed_out_.push_back(Ticket{first_ticket_ + place});
  }
  return handed_out_;
}

template <class Real>
void Ledger<Real>::receive(Ticket ticket) {
  const std::size_t place = place_of(ticket);
  if (place >= generation_.size() || !is_out_[place]) return;
  const Solution<Real>& result = *generation_[place];
  if (!result.scored) return;
  is_out_[place] = false;
  count(result);
}

template <class Real>
void Ledger<Real>::receive_extra(Solution<Real>* result) {
  extras_.push_back(result);
  if (!result->remembered) count(*result);
}

template <class Real>
void Ledger<Real>::settle_extras() {
  const Solution<Real>* extra = ranking_.best_of(extras());
  if (extra != nullptr && (!best_.scored || ranking_.better(extra->score, best_.score))) {
    best_.copy_result(*extra);
  }
  extras_.clear();
}

template <class Real>
void Ledger<Real>::count(const Solution<Real>& result) {
  if (result.remembered) {
    ++repeats_;
  } else {
    repeats_ = 0;
    stop_.count(1, result.score.failed() ? 1 : 0);
  }
}

template <class Real>
bool Ledger<Real>::complete() const {
  return std::ranges::all_of(generation_, &Solution<Real>::scored);
}

template <class Real>
GenerationOutcome Ledger<Real>::outcome() const {
  const Score& score = best().score;
  GenerationOutcome outcome{.whole = complete(),
                            .improved = !best_.scored || ranking_.better(score, best_.score)};
  describe(score, outcome);
  return outcome;
}

template <class Real>
void Ledger<Real>::describe(const Score& best, GenerationOutcome& outcome) const {
  outcome.reached_goal = best.feasible() && stop_.options().stop_at >= best.value;
  outcome.best_value = best.failed() ? std::numeric_limits<double>::quiet_NaN() : best.value;
}

template <class Real>
const Solution<Real>* Ledger<Real>::close() {
  const Solution<Real>* winner = improvement();
  if (winner != nullptr) best_.copy_result(*winner);
  settled_evaluations_ = stop_.counts().evaluations;
  first_ticket_ += generation_.size();
  generation_.clear();
  is_out_.clear();
  return winner;
}

template <class Real>
const Solution<Real>* Ledger<Real>::improvement() const {
  const Solution<Real>* recent = ranking_.best_of(generation());
  if (recent == nullptr || !best_.scored) return recent;
  return ranking_.better(recent->score, best_.score) ? recent : nullptr;
}

template <class Real>
const Solution<Real>& Ledger<Real>::best() const {
  const Solution<Real>* recent = improvement();
  const Solution<Real>& found = recent != nullptr ? *recent : best_;
  const Solution<Real>* extra = ranking_.best_of(extras());
  if (extra == nullptr) return found;
  return !found.scored || ranking_.better(extra->score, found.score) ? *extra : found;
}

template <class Real>
bool Ledger<Real>::only_repeats() const {
  return repeats_ >= most_repeats;
}

template <class Real>
void Ledger<Real>::transfer_counts(Record& record) {
  StopRule::Counts& counts = stop_.counts();
  record.count("generations", counts.batches);
  record.count("evaluations", counts.evaluations);
  record.count("failures", counts.failures);
  record.count("stalled", counts.stalled);
  record.count("settled_evaluations", settled_evaluations_);
  record.count("repeats", repeats_);
}

template <class Real>
void Ledger<Real>::transfer_best(Record& record, std::size_t dimensions) {
  record.solution("best", best_, dimensions);
}

template class Ledger<float>;
template class Ledger<double>;

}  // namespace lasius::detail
