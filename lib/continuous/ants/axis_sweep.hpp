#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <vector>

#include "continuous/model/sample.hpp"
#include "continuous/search/ants.hpp"

namespace lasius::detail {

/// Searches the whole range of one real variable after another, with the rest held at the best
/// point. That escapes the local minima of a function whose variables hardly interact.
class AxisSweep {
 public:
  /// The evaluations for each variable.
  static constexpr std::size_t axis_length = 70;

  /// A generation has `unit` ants. The frame must outlive the sweep.
  AxisSweep(const UnitFrame& frame, std::size_t unit)
      : frame_(&frame), unit_(unit), best_{Eigen::VectorXd::Zero(frame.size())} {}

  /// `origin` must be feasible, with a finite value.
  void begin(const Sample& origin);
  /// The sweep gives up early if the first few variables gain nothing.
  [[nodiscard]] bool is_done() const;
  [[nodiscard]] bool has_gained() const { return has_gained_; }
  [[nodiscard]] const Sample& best() const { return best_; }

  [[nodiscard]] std::size_t count() const { return unit_; }
  void build(const SearchState<double>& state, Batch<double> ants) const;
  /// The caller keeps ownership of the ants.
  void learn(Batch<double> ants);

  void transfer(Record& record);

 private:
  [[nodiscard]] Eigen::Index axis() const { return static_cast<Eigen::Index>(axis_); }
  [[nodiscard]] std::vector<double> next_places() const;
  void begin_axis();

  const UnitFrame* frame_;
  std::size_t unit_;
  Sample best_;
  std::size_t axis_ = 0;
  std::size_t spent_ = 0;  ///< Evaluations on the current axis.
  bool has_gained_ = false;
  std::vector<double> places_;  ///< The coordinates tried on this axis, ascending.
  std::vector<double> values_;  ///< The objective's value at each of `places_`.
};

}  // namespace lasius::detail
