#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "continuous/archive.hpp"
#include "continuous/box.hpp"
#include "continuous/rank_weights.hpp"
#include "core/worker_scratch.hpp"
#include "lasius/continuous.hpp"
#include "simd/kernels.hpp"

namespace lasius::detail {

/// Fills in the gradients of solutions that were scored without them. Few ants ever guide another,
/// so a problem that can do this skips most gradients and gets the same search.
template <class Real>
using Differentiate = std::function<void(Batch<Real>)>;

/// The settings of either published method.
struct GaussianRule : AcoRg {
  bool guided = true;
};

/// Throws OptionError for a bad setting.
GaussianRule gaussian_rule(const AcoR& method);
GaussianRule gaussian_rule(const AcoRg& method);

/// The ants of ACO_R and ACO_Rg.
template <class Real>
class GaussianAnts {
 public:
  GaussianAnts(const GaussianRule& rule, Differentiate<Real> differentiate);

  /// Whether new solutions must be scored with their gradients.
  [[nodiscard]] bool want_gradients() const { return rule_.guided && !differentiate_; }

  /// Builds a point in each of `ants`, from a full archive. `key` names the generation's streams.
  void build(const Archive<Real>& archive, const Box<Real>& box, std::uint64_t key,
             Batch<Real> ants);

 private:
  void choose_guides(const Archive<Real>& archive, std::uint64_t key, Batch<Real> ants);

  GaussianRule rule_;
  RankWeights weights_;
  Differentiate<Real> differentiate_;
  WorkerScratch<Real> scratch_;
  std::vector<const Real*> member_points_;
  std::vector<AntPlan<Real>> plans_;
  std::vector<Solution<Real>*> lacking_gradient_;
};

}  // namespace lasius::detail
