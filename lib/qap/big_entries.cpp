#include "qap/big_entries.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace lasius::detail {
namespace {

/// The width of the first gap as a binary exponent. One big entry times the least of `other` must
/// outweigh ordinary entries times all of `other`.
int first_gap_bits(const Eigen::MatrixXd& other) {
  constexpr double safety_factor = 8;
  constexpr double narrowest = 0x1p10;  // Narrower gaps occur among ordinary entries.
  constexpr double widest = 0x1p22;     // Leaves 30 bits of a double for the ordinary entries.
  const auto magnitudes = other.array().abs();
  const double least = (magnitudes > 0).select(magnitudes, HUGE_VAL).minCoeff();
  const double total_over_least = magnitudes.sum() / least;
  return std::ilogb(std::clamp(safety_factor * total_over_least, narrowest, widest));
}

}  // namespace

Eigen::MatrixXd shrink_big_entries(Eigen::MatrixXd matrix, const Eigen::MatrixXd& other) {
  constexpr int later_gap_bits = 4;
  std::map<int, Eigen::Index> counts;  // The entries with each binary exponent.
  for (const double entry : matrix.reshaped()) {
    if (entry != 0) ++counts[std::ilogb(entry)];
  }
  // The smallest hundredth of the entries may be round-off, so a gap above them is not narrowed.
  const Eigen::Index negligible = (matrix.array() != 0).count() / 100;

  std::map<int, double> factors;
  int allowed_bits = first_gap_bits(other);
  int removed_bits = 0;
  Eigen::Index entries_below = 0;
  std::optional<int> exponent_below;
  for (const auto& [exponent, count] : counts) {
    const int gap_bits = exponent - exponent_below.value_or(exponent);
    if (entries_below > negligible && gap_bits > allowed_bits) {
      removed_bits += gap_bits - allowed_bits;
      allowed_bits = later_gap_bits;
    }
    factors[exponent] = std::ldexp(1.0, -removed_bits);
    entries_below += count;
    exponent_below = exponent;
  }
  if (removed_bits == 0) return matrix;
  for (double& entry : matrix.reshaped()) {
    if (entry != 0) entry *= factors.at(std::ilogb(entry));
  }
  return matrix;
}

}  // namespace lasius::detail
