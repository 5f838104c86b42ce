#include "continuous/gaussian_ants.hpp"

#include <algorithm>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {
namespace {

/// Tiles of dimensions in a task, times ants and members: a few microseconds of work.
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

}  // namespace

GaussianRule gaussian_rule(const AcoRg& method) {
  require(method.archive_size >= 2, "archive_size", method.archive_size, "at least 2");
  require(method.ants >= 1, "ants", method.ants, "at least 1");
  require_positive("locality", method.locality);
  require_positive("spread", method.spread);
  require(method.plain_share >= 0 && method.plain_share <= 1, "plain_share", method.plain_share,
          "from 0 to 1");
  require_non_negative("step_floor", method.step_floor);
  return {method};
}

GaussianRule gaussian_rule(const AcoR& method) {
  GaussianRule rule = gaussian_rule(AcoRg{.archive_size = method.archive_size,
                                          .ants = method.ants,
                                          .locality = method.locality,
                                          .spread = method.spread});
  rule.guided = false;
  return rule;
}

template <class Real>
GaussianAnts<Real>::GaussianAnts(const GaussianRule& rule, Differentiate<Real> differentiate)
    : rule_(rule),
      weights_(rule.archive_size, rule.locality),
      differentiate_(std::move(differentiate)) {
  lacking_gradient_.reserve(rule.ants);
}

template <class Real>
void GaussianAnts<Real>::choose_guides(const Archive<Real>& archive, std::uint64_t key,
                                       Batch<Real> ants) {
  plans_.clear();
  lacking_gradient_.clear();
  for (std::size_t a = 0; a < ants.size(); ++a) {
    Random random(stream_key(key, a));
    Solution<Real>* guide = archive.members()[weights_.rank(random.uniform())];
    if (rule_.guided && differentiate_ && !guide->has_gradient) {
      guide->has_gradient = true;
      lacking_gradient_.push_back(guide);
    }
    const bool guided = rule_.guided && guide->has_gradient;
    plans_.push_back(
        {guide->point, guided ? guide->gradient : nullptr, ants[a]->point, random.bits()});
  }
  if (!lacking_gradient_.empty()) differentiate_(lacking_gradient_);
}

template <class Real>
void GaussianAnts<Real>::build(const Archive<Real>& archive, const Box<Real>& box,
                               std::uint64_t key, Batch<Real> ants) {
  choose_guides(archive, key, ants);
  member_points_.clear();
  for (const Solution<Real>* member : archive.members()) member_points_.push_back(member->point);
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
  parallel_for(ceil_div(dimensions, step),
               static_cast<double>(work) * nanoseconds_a_tile_and_member, [&](std::size_t task) {
                 ant_kernel<Real>()(job, task * step, std::min(dimensions, (task + 1) * step),
                                    scratch_.own());
               });
}

template class GaussianAnts<float>;
template class GaussianAnts<double>;

}  // namespace lasius::detail
