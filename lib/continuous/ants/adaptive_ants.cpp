// The ants of Hybrid for a general objective: two published methods in turn. The restarts follow
// A. Auger and N. Hansen, "A restart CMA evolution strategy with increasing population size"
// (2005).
//
// After one uniform generation, the ants work in epochs. Each is as long as the budget or, without
// one, twice as long as the last. An epoch begins with covariance ants (CMA-ES), which are quick on
// smooth and rotated landscapes, and ends with differential ants (L-SHADE), which are thorough on
// rough ones. With n variables, and B evaluations left in the epoch:
//
//   (1)  the first covariance run has lambda = 4 + floor(3 ln n) ants, the default of CMA-ES
//   (2)  each restart has 3 times the ants of the last run, and a later epoch begins with 2 lambda
//   (3)  the differential ants begin with 0.7 sqrt(B) members, from 8 to 30 + 12 n
#include "continuous/ants/adaptive_ants.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "continuous/ants/covariance_ants.hpp"
#include "continuous/ants/differential_ants.hpp"
#include "core/checks.hpp"

namespace lasius::detail {
namespace {

/// Evaluations per variable in the first epoch without a budget. A shorter one is not divided.
constexpr std::size_t short_epoch = 300;
/// Evaluations per variable in the longest epoch, so that a huge budget still gets fresh starts.
constexpr std::size_t long_epoch = 100'000;
/// CMA-ES's share of an epoch. More favours rotated functions, and less favours rough ones.
constexpr double covariance_share = 0.3;
/// CMA-ES restarts only in this first part of its share: a later run could not converge in time.
constexpr double last_restart = 0.8;
/// The last share of an epoch, in which the local search has priority.
constexpr double polishing_share = 0.02;

/// (2). A larger population sees past more local minima, and converges more slowly.
constexpr std::size_t restart_growth = 3;
constexpr std::size_t later_epoch_growth = 2;

/// (3). The square root divides the evaluations evenly between members and generations.
constexpr double members_a_root_evaluation = 0.7;
constexpr std::size_t least_first_members = 8;
constexpr std::size_t base_members = 30;
constexpr std::size_t members_a_variable = 12;

/// Unless its size is given, the archive holds at most this many numbers, within these sizes.
constexpr std::size_t affordable_coordinates = 2'000'000;
constexpr std::size_t always_affordable_members = 10;
constexpr std::size_t most_members = 500;
/// Points stored per member: the member, its ant and two replaced members.
constexpr double points_a_member = 4;

class AdaptiveAnts final : public Ants<double> {
 public:
  AdaptiveAnts(const Hybrid& method, const Box<double>& box)
      : dimensions_(box.dimensions()),
        unit_(method.ants.value_or(1)),
        archive_size_(method.archive_size),
        differential_(unit_) {
    const std::size_t members =
        std::max(unit_, archive_size_.value_or(DifferentialAnts::least_members));
    const auto point_bytes = static_cast<double>(sizeof(double) * box.padded_dimensions());
    require_memory(static_cast<double>(members) * points_a_member * point_bytes, "the archive");
    if (CovarianceAnts::suit(box)) covariance_.emplace(box);
  }

  [[nodiscard]] std::size_t count(const SearchState<double>& state) const override {
    if (phase_ == Phase::uniform) return smallest_generation();
    return phase_ == Phase::covariance ? covariance_->count() : differential_.count(state);
  }

  void build(const SearchState<double>& state, Batch<double> ants) override {
    if (phase_ == Phase::uniform) return state.draw_uniformly(ants);
    if (phase_ == Phase::covariance) return covariance_->build(state, ants);
    differential_.build(state, ants);
  }

  void learn(SearchState<double>& state, Batch<double> ants) override {
    const std::optional<std::size_t> budget = state.budget();
    // A budget that is spent may yet be raised, so it counts as none.
    const std::size_t limit = budget > state.evaluations() ? *budget : 0;
    if (limit > 0) end_ = std::min(end_, limit);
    if (phase_ == Phase::uniform) {
      for (Solution<double>* ant : ants) state.archive.release(ant);
      begin_epoch(state, limit);
    } else if (phase_ == Phase::covariance) {
      follow_covariance(state, covariance_->learn(state, ants));
    } else if (!differential_.learn(state, ants, progress(state))) {
      begin_epoch(state, limit);
    }
    if (state.evaluations() >= end_) begin_epoch(state, limit);
  }

  void adopt(SearchState<double>& state, Solution<double>* result) override {
    if (phase_ == Phase::differential) return differential_.adopt(state, result);
    state.archive.release(result);
  }

  [[nodiscard]] bool winding_down(const SearchState<double>& state) const override {
    return phase_ != Phase::uniform && progress(state) > 1 - polishing_share && progress(state) < 1;
  }

  void transfer(Record& record, const SearchState<double>& state) override {
    record.version(1);
    record.choice("phase", phase_, Phase::differential);
    record.expect(covariance_ || phase_ != Phase::covariance,
                  "its phase does not fit its variables");
    record.count("begin", begin_, 0, state.evaluations());
    record.count("end", end_);
    record.count("length", length_);
    if (phase_ == Phase::covariance) covariance_->transfer(*record.part("covariance"));
    if (phase_ == Phase::differential) differential_.transfer(*record.part("differential"), state);
  }

 private:
  enum class Phase { uniform, covariance, differential };

  [[nodiscard]] std::size_t within_limits(std::size_t members) const {
    const std::size_t affordable =
        std::clamp(affordable_coordinates / dimensions_, always_affordable_members, most_members);
    return round_up(std::min(members, archive_size_.value_or(affordable)), unit_);
  }

  [[nodiscard]] std::size_t smallest_generation() const {
    return within_limits(usual_cma_ants(dimensions_));  // (1)
  }

  /// How much of the current phase has passed, from 0 to 1.
  [[nodiscard]] double progress(const SearchState<double>& state) const {
    if (end_ <= begin_) return 1;
    return static_cast<double>(state.evaluations() - begin_) / static_cast<double>(end_ - begin_);
  }

  /// A `budget` of 0 means that there is no limit.
  void begin_epoch(SearchState<double>& state, std::size_t budget) {
    // An epoch that settled early does not earn a longer one after it.
    length_ = std::max({length_, 2 * (state.evaluations() - begin_), short_epoch * dimensions_});
    begin_ = state.evaluations();
    const std::size_t wanted_end = budget > 0 ? budget : begin_ + length_;
    end_ = std::min(wanted_end, begin_ + long_epoch * dimensions_);
    // Only the first run is drawn to the best solution, which a start point may have given.
    if (!covariance_) {
      begin_differential(state);
    } else if (phase_ == Phase::uniform) {
      begin_covariance(state.best().point.data(), smallest_generation());
    } else {
      restart_covariance(state, later_epoch_growth * smallest_generation());  // (2)
    }
  }

  void begin_covariance(const double* centre, std::size_t members) {
    phase_ = Phase::covariance;
    covariance_->begin(centre, within_limits(members));
  }

  void restart_covariance(const SearchState<double>& state, std::size_t members) {
    std::vector<double> centre(dimensions_);
    state.box.draw(Random(state.key), centre.data());
    begin_covariance(centre.data(), members);
  }

  /// Runs restart with more ants until their share of the epoch is spent.
  void follow_covariance(SearchState<double>& state, bool promising) {
    const bool divided = end_ - begin_ > short_epoch * dimensions_;
    if (divided && progress(state) > covariance_share * (promising ? 1 : last_restart)) {
      begin_differential(state);
    } else if (!promising) {
      restart_covariance(state, restart_growth * covariance_->count());  // (2)
    }
  }

  void begin_differential(SearchState<double>& state) {
    phase_ = Phase::differential;
    begin_ = state.evaluations();
    const std::size_t left = end_ - std::min(begin_, end_);
    const auto fitting = static_cast<std::size_t>(members_a_root_evaluation * std::sqrt(left));
    const std::size_t useful = base_members + members_a_variable * dimensions_;
    const std::size_t members = std::clamp(fitting, least_first_members, useful);  // (3)
    differential_.begin(state, within_limits(archive_size_.value_or(members)));
  }

  std::size_t dimensions_;
  std::size_t unit_;
  std::optional<std::size_t> archive_size_;
  std::optional<CovarianceAnts> covariance_;
  DifferentialAnts differential_;
  Phase phase_ = Phase::uniform;
  std::size_t begin_ = 0;   ///< The evaluation count at which the phase began.
  std::size_t end_ = 0;     ///< The evaluation count at which the epoch ends.
  std::size_t length_ = 0;  ///< An epoch's evaluations when there is no budget.
};

}  // namespace

std::unique_ptr<Ants<double>> adaptive_ants(const Hybrid& method, const Box<double>& box) {
  return std::make_unique<AdaptiveAnts>(method, box);
}

}  // namespace lasius::detail
