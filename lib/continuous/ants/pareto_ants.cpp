// The archive is ranked by dominance and spread. Each ant starts from a guide x, and moves in one
// of two ways, the operators below. The one whose ants have lately dominated their guides more
// often is chosen more often.
//
//   (1)  mixing: some dimensions are drawn from a Gaussian around another member y, whose deviation
//        is a share of |y_j - x_j|, as in ACO_R
//   (2)  differential: all dimensions move by a share of the difference of two members, which suits
//        variables that depend on each other
//
// Then a dimension may also take a step whose size is log-uniform, up to half of its range.
#include "continuous/ants/pareto_ants.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "continuous/ants/discrete_steps.hpp"
#include "continuous/search/dominance.hpp"
#include "core/checks.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t usual_front_size = 100;
/// Ranking a front takes time and memory that grow with the square of its size.
constexpr std::size_t largest_front = 2'000;
/// The archive is filled up to this with dominated solutions, so that it stays diverse.
constexpr std::size_t fewest_members = 30;
constexpr std::size_t usual_pareto_ants = 20;

constexpr double mixed_share = 0.35;
constexpr double mixing_spread = 0.15;
constexpr double longest_difference = 0.8;
constexpr double jumps_an_ant = 0.5;
constexpr double highest_jump_chance = 0.3;
constexpr double shortest_jump = 0.03;
constexpr double longest_jump = 0.5;

/// Each operator keeps at least this share of the ants. Its success rate fades by the second
/// constant with each ant that it builds.
constexpr double least_operator_share = 0.25;
constexpr double record_decay = 0.99;

class ParetoAnts final : public Ants<double> {
 public:
  explicit ParetoAnts(const Hybrid& method)
      : unit_(method.ants.value_or(1)), most_(front_size(method)) {
    require(most_ <= largest_front, "archive_size", most_, "at most 2,000 for several objectives");
    require(unit_ <= largest_front, "ants", unit_, "at most 2,000 for several objectives");
  }

  [[nodiscard]] std::size_t count(const SearchState<double>& state) const override {
    return round_up(within_budget(usual_pareto_ants, state), unit_);
  }

  void build(const SearchState<double>& state, Batch<double> ants) override {
    plans_.clear();
    if (state.archive.size() < least_members(state)) return state.draw_uniformly(ants);
    for (std::size_t a = 0; a < ants.size(); ++a) {
      Random random = state.stream(a);
      const std::size_t size = state.archive.size();
      const std::size_t first_rank = random.below(size);
      const std::size_t guide = std::min(first_rank, random.below(size));
      plans_.push_back({guide, random.uniform() < mixing_chance() ? mixing : differential});
      build_ant(state, plans_.back(), random, ants[a]->point.data());
    }
  }

  void learn(SearchState<double>& state, Batch<double> ants) override {
    for (std::size_t a = 0; a < std::min(plans_.size(), ants.size()); ++a) {
      const bool succeeded = dominates(*ants[a], state.archive[plans_[a].guide]);
      double& success = successes_.at(plans_[a].variation);
      success = std::lerp(succeeded ? 1.0 : 0.0, success, record_decay);
    }
    select(state, ants);
  }

  void adopt(SearchState<double>& state, Solution<double>* result) override {
    select(state, {&result, 1});
  }

  [[nodiscard]] bool winding_down(const SearchState<double>& /*state*/) const override {
    return false;
  }
  [[nodiscard]] bool allows_descent(const SearchState<double>& /*state*/) const override {
    return false;
  }
  [[nodiscard]] Judgement<double> judgement() const override { return {.improved = advanced_}; }

  void transfer(Record& record, const SearchState<double>& /*state*/) override {
    record.version(1);
    record.array("successes", successes_);
  }

 private:
  enum Variation : std::size_t { mixing, differential };

  struct Plan {
    std::size_t guide;  ///< The guide's rank in the archive.
    Variation variation;
  };

  /// A small budget must still last for many generations.
  static std::size_t within_budget(std::size_t size, const SearchState<double>& state) {
    constexpr std::size_t fewest_generations = 15;
    constexpr std::size_t smallest = 4;
    return state.budget() ? std::clamp(*state.budget() / fewest_generations, smallest, size) : size;
  }

  [[nodiscard]] std::size_t least_members(const SearchState<double>& state) const {
    return std::min(within_budget(fewest_members, state), most_);
  }

  [[nodiscard]] double mixing_chance() const {
    const double both = successes_[mixing] + successes_[differential];
    const double share = both > 0 ? successes_[mixing] / both : 0.5;
    return std::clamp(share, least_operator_share, 1 - least_operator_share);
  }

  static void build_ant(const SearchState<double>& state, const Plan& plan, Random& random,
                        double* point) {
    const Box<double>& box = state.box;
    const auto any_member = [&] {
      return state.archive[random.below(state.archive.size())].point.data();
    };
    const double* guide = state.archive[plan.guide].point.data();
    const double* mate = any_member();
    const double* third = any_member();
    const double factor = longest_difference * random.uniform();
    const double jump_chance =
        std::min(jumps_an_ant / static_cast<double>(box.dimensions()), highest_jump_chance);
    for (std::size_t j = 0; j < box.dimensions(); ++j) {
      double value = guide[j];
      if (plan.variation == differential) {
        value += factor * (mate[j] - third[j]);  // (2)
      } else if (random.uniform() < mixed_share) {
        value = mate[j] + mixing_spread * (mate[j] - guide[j]) * random.normal();  // (1)
      }
      if (random.uniform() < jump_chance) {
        const double size =
            shortest_jump * std::pow(longest_jump / shortest_jump, random.uniform());
        value += size * (box.start(j).upper - box.start(j).lower) * random.normal();
      }
      point[j] = box.clip(j, value);
    }
    const double* origin = guide;
    if (!box.discrete().empty()) take_discrete_steps(state, origin, mate, random, point);
  }

  void select(SearchState<double>& state, Batch<double> newcomers) {
    Archive<double>& archive = state.archive;
    const std::size_t old_size = archive.size();
    std::vector<Solution<double>*> all(archive.members().begin(), archive.members().end());
    all.insert(all.end(), newcomers.begin(), newcomers.end());
    std::vector<Solution<double>*> kept;
    advanced_ = false;
    for (const std::size_t index : select_by_dominance(all, least_members(state), most_)) {
      kept.push_back(std::exchange(all[index], nullptr));
      advanced_ = advanced_ || index >= old_size;
    }
    archive.assign(kept);
    for (Solution<double>* dropped : all) {
      if (dropped != nullptr) archive.release(dropped);
    }
  }

  std::size_t unit_;
  std::size_t most_;
  std::array<double, 2> successes_{0.1, 0.1};  ///< Each operator's recent success rate.
  std::vector<Plan> plans_;                    ///< How each ant of this generation was built.
  bool advanced_ = false;                      ///< Whether the last ants changed the archive.
};

}  // namespace

std::size_t front_size(const Hybrid& method) {
  return method.archive_size.value_or(usual_front_size);
}

std::unique_ptr<Ants<double>> pareto_ants(const Hybrid& method) {
  return std::make_unique<ParetoAnts>(method);
}

}  // namespace lasius::detail
