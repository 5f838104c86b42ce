#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "continuous/search/record.hpp"

namespace lasius::detail {

/// What the ants or the local search did in a generation.
struct TurnOutcome {
  std::size_t evaluations = 0;
  double gain = 0;  ///< The improvement on the best solution before this generation.
};

/// The recent gain per evaluation of the ants or the local search: a ratio of two decaying sums.
class GainRate {
 public:
  [[nodiscard]] double value() const { return gain_ / evaluations_; }

  void record(const TurnOutcome& effort) {
    if (effort.evaluations == 0) return;
    const bool gained = effort.gain > 0 && std::isfinite(effort.gain);
    stalled_ = gained ? 0 : stalled_ + 1;
    gain_ = decay * gain_ + (gained ? effort.gain : 0);
    if (stalled_ > patience) gain_ = 0;
    evaluations_ = decay * evaluations_ + static_cast<double>(effort.evaluations);
  }

  void transfer(Record& record) {
    record.version(1);
    record.number("gain", gain_);
    record.number("evaluations", evaluations_);
    record.count("barren", stalled_);
  }

 private:
  /// The decay per turn, so the rate reflects about five. A longer memory is steadier and slower.
  static constexpr double decay = 0.8;
  /// After this many turns without gain the rate is 0, however large an earlier gain was.
  static constexpr std::size_t patience = 10;

  double gain_ = 0;
  double evaluations_ = 1;
  std::size_t stalled_ = 0;  ///< Turns since the last gain.
};

/// Divides evaluations between the ants and the local search in proportion to their gain rates.
class BudgetShare {
 public:
  /// `usual` is the ants' share while neither side gains.
  explicit BudgetShare(double usual) : usual_(usual) {}

  void set_usual(double usual) { usual_ = usual; }

  [[nodiscard]] bool ants_turn() const { return owed_to_ants_ >= 0; }
  /// The turns overlap, so both sides often share a generation.
  [[nodiscard]] bool local_turn() const { return owed_to_ants_ < 1; }

  void record(const TurnOutcome& ants, const TurnOutcome& local) {
    ants_.record(ants);
    local_.record(local);
    const double share = ant_share();
    const auto ant_count = static_cast<double>(ants.evaluations);
    const auto local_count = static_cast<double>(local.evaluations);
    owed_to_ants_ += share * local_count - (1 - share) * ant_count;
    // A side that could not use its turns does not save them up.
    if (ant_count > 0) owed_to_ants_ = std::max(owed_to_ants_, -ant_count);
  }

  /// A descent's gain says nothing of the next one's. Cheap descents get a few more tries first.
  void descent_ended(bool cheap) {
    local_ = {};
    if (cheap) ++cheap_descents_;
    if (!cheap || cheap_descents_ >= early_descents) local_goes_first_ = false;
  }

  void transfer(Record& record) {
    record.version(1);
    record.number("owed_to_ants", owed_to_ants_);
    record.count("descents", cheap_descents_);
    record.choice("trusted", local_goes_first_);
    ants_.transfer(*record.part("ants"));
    local_.transfer(*record.part("local"));
  }

 private:
  /// Each side keeps this share, or it could never show that it has begun to gain again.
  static constexpr double least_share = 0.03;
  /// Descents with exact gradients that go first. More of them delay the ants on rough functions.
  static constexpr std::size_t early_descents = 3;

  [[nodiscard]] double ant_share() const {
    const double both = ants_.value() + local_.value();
    const double without_gain = local_goes_first_ ? 0 : usual_;
    const double share = both > 0 ? ants_.value() / both : without_gain;
    return std::clamp(share, least_share, 1 - least_share);
  }

  double usual_;
  double owed_to_ants_ = 0;  ///< In evaluations.
  GainRate ants_;
  GainRate local_;
  std::size_t cheap_descents_ = 0;
  bool local_goes_first_ = true;
};

}  // namespace lasius::detail
