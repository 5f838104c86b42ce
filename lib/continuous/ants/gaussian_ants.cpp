// ACO_R: K. Socha and M. Dorigo, "Ant colony optimization for continuous domains" (2008).
// ACO_Rg: A. M. Abdelbar and K. M. Salama, "ACO_Rg: A Gradient-Guided ACO Algorithm for Neural
// Network Learning". The equation numbers are this file's; simd/ants.hpp has the paper's.
//
// An archive holds the best R solutions. Each of m ants draws a guide x from it, and takes a step
// in every dimension. q is the locality, xi the spread, and z a standard normal draw.
//
//   (1)  the member of rank a = 0 .. R - 1 guides with weight exp(-a^2 / (2 (q R)^2))
//   (2)  a plain step is z sigma, with sigma = xi times the mean distance to the other members
//   (3)  a guided step is |z| sigma against the sign of the guide's gradient, with sigma = xi times
//        the mean distance to the members on that side, and at least step_floor |x|
//   (4)  the best R of the R + m remain, and the older wins a tie
//
// ACO_R takes plain steps. ACO_Rg takes one with chance rho, and otherwise a guided one.
#include "continuous/ants/gaussian_ants.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

#include "continuous/ants/discrete_steps.hpp"
#include "continuous/ants/rank_weights.hpp"
#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "core/worker_scratch.hpp"
#include "simd/dispatch.hpp"
#include "simd/kernels.hpp"

namespace lasius::detail {
namespace {

/// The work of one task, as tiles of dimensions x ants x members: a few microseconds.
constexpr std::size_t task_work = 3'000;
constexpr double nanoseconds_a_tile_and_member = 1.5;

template <class Real>
auto ant_kernel() {
  if constexpr (std::is_same_v<Real, float>) {
    return kernels().build_float_ants;
  } else {
    return kernels().build_double_ants;
  }
}

/// Random ants until the archive is full, and then its offspring.
template <class Real>
class GaussianAnts final : public Ants<Real> {
 public:
  GaussianAnts(const GaussianRule& rule, Differentiate<Real> differentiate);

  [[nodiscard]] std::size_t count(const SearchState<Real>& state) const override;
  void build(const SearchState<Real>& state, Batch<Real> ants) override;
  void learn(SearchState<Real>& state, Batch<Real> ants) override;
  void adopt(SearchState<Real>& state, Solution<Real>* result) override;
  [[nodiscard]] bool winding_down(const SearchState<Real>& /*state*/) const override {
    return false;
  }
  void transfer(Record& /*record*/, const SearchState<Real>& /*state*/) override {}

 private:
  void choose_guides(const SearchState<Real>& state, Batch<Real> ants);
  void take_steps(const SearchState<Real>& state);

  GaussianRule rule_;
  RankWeights weights_;
  Differentiate<Real> differentiate_;
  WorkerScratch<Real> scratch_;
  std::vector<const Real*> member_points_;
  std::vector<AntPlan<Real>> plans_;
  std::vector<Solution<Real>*> lacking_gradient_;
  bool runs_backward_ = false;
};

template <class Real>
GaussianAnts<Real>::GaussianAnts(const GaussianRule& rule, Differentiate<Real> differentiate)
    : rule_(rule),
      weights_(rule.archive_size, rule.locality),
      differentiate_(std::move(differentiate)) {
  lacking_gradient_.reserve(rule.ants);
}

template <class Real>
std::size_t GaussianAnts<Real>::count(const SearchState<Real>& state) const {
  const std::size_t members = state.archive.size();
  return members < rule_.archive_size ? rule_.archive_size - members : rule_.ants;
}

template <class Real>
void GaussianAnts<Real>::build(const SearchState<Real>& state, Batch<Real> ants) {
  for (Solution<Real>* ant : ants) {
    if (rule_.guided) ant->want_gradient();
    if (differentiate_) ant->wants_gradient = false;  // it keeps the room for one
  }
  if (state.archive.size() < rule_.archive_size) return state.draw_uniformly(ants);
  choose_guides(state, ants);
  take_steps(state);
  if (state.box.discrete().empty()) return;
  for (const AntPlan<Real>& plan : plans_) {
    Random random(plan.noise_key);
    take_discrete_steps(state, plan.guide, plan.guide, random, plan.point);
  }
}

template <class Real>
void GaussianAnts<Real>::learn(SearchState<Real>& state, Batch<Real> ants) {
  for (Solution<Real>* ant : ants) adopt(state, ant);  // (4)
}

template <class Real>
void GaussianAnts<Real>::adopt(SearchState<Real>& state, Solution<Real>* result) {
  state.archive.offer(result, rule_.archive_size, state.ranking());
}

template <class Real>
void GaussianAnts<Real>::choose_guides(const SearchState<Real>& state, Batch<Real> ants) {
  plans_.clear();
  lacking_gradient_.clear();
  for (std::size_t a = 0; a < ants.size(); ++a) {
    Random random = state.stream(a);
    Solution<Real>& guide = state.archive[weights_.rank(random.uniform())];  // (1)
    if (rule_.guided && differentiate_ && !guide.has_gradient) {
      guide.want_gradient();
      guide.has_gradient = true;
      lacking_gradient_.push_back(&guide);
    }
    const bool guided = rule_.guided && guide.has_gradient;
    plans_.push_back({guide.point.data(), guided ? guide.gradient.data() : nullptr,
                      ants[a]->point.data(), random.bits()});
  }
  if (!lacking_gradient_.empty()) differentiate_(lacking_gradient_);
  std::ranges::sort(plans_, std::less{}, &AntPlan<Real>::guide);
}

/// (2) and (3)
template <class Real>
void GaussianAnts<Real>::take_steps(const SearchState<Real>& state) {
  const Box<Real>& box = state.box;
  member_points_.clear();
  for (const auto* member : state.archive.members()) member_points_.push_back(member->point.data());
  const Construction<Real> job{.archive = member_points_.data(),
                               .archive_size = member_points_.size(),
                               .ants = plans_.data(),
                               .ant_count = plans_.size(),
                               .lower = box.lower(),
                               .upper = box.upper(),
                               .spread = static_cast<Real>(rule_.spread),
                               .plain_share = static_cast<Real>(rule_.plain_share),
                               .step_floor = static_cast<Real>(rule_.step_floor)};

  scratch_.reserve(job.archive_size * ant_tile<Real>);
  const std::size_t dimensions = box.padded_dimensions();
  const std::size_t tile_work = job.archive_size * job.ant_count;
  const std::size_t step = ceil_div(task_work, tile_work) * ant_tile<Real>;
  const std::size_t work = dimensions / ant_tile<Real> * tile_work;
  const double nanoseconds = static_cast<double>(work) * nanoseconds_a_tile_and_member;
  // Generations run to and fro, so that each begins with what the last one left in the cache.
  const std::size_t parts = ceil_div(dimensions, step);
  runs_backward_ = !runs_backward_;
  parallel_for(parts, nanoseconds, [&](std::size_t task) {
    const std::size_t begin = step * (runs_backward_ ? parts - 1 - task : task);
    ant_kernel<Real>()(job, begin, std::min(begin + step, dimensions), scratch_.own());
  });
}

template <class Real>
std::unique_ptr<Ants<Real>> make_gaussian_ants(const GaussianRule& rule, const Box<Real>& box,
                                               Differentiate<Real> differentiate) {
  const double solutions = static_cast<double>(rule.archive_size) + static_cast<double>(rule.ants);
  const std::size_t bytes = box.padded_dimensions() * sizeof(Real);
  require_memory(solutions * static_cast<double>(rule.guided ? 2 * bytes : bytes), "the archive");
  return std::make_unique<GaussianAnts<Real>>(rule, std::move(differentiate));
}

}  // namespace

void validate(const GaussianRule& rule) {
  require(rule.archive_size >= 2, "archive_size", rule.archive_size, "at least 2");
  require(rule.ants >= 1, "ants", rule.ants, "at least 1");
  require_positive("locality", rule.locality);
  require_positive("spread", rule.spread);
  require(rule.plain_share >= 0 && rule.plain_share <= 1, "plain_share", rule.plain_share,
          "from 0 to 1");
  require_non_negative("step_floor", rule.step_floor);
}

std::unique_ptr<Ants<double>> gaussian_ants(const GaussianRule& rule, const Box<double>& box) {
  return make_gaussian_ants<double>(rule, box, {});
}

std::unique_ptr<Ants<float>> gaussian_ants(const GaussianRule& rule,
                                           const TrainingProblem& problem) {
  return make_gaussian_ants<float>(rule, problem.box, problem.differentiate);
}

}  // namespace lasius::detail
