#include "program/features.hpp"

#include <algorithm>
#include <cmath>

namespace lasius::detail {
namespace {

/// The index of the last value that is at most `number`, or else 0. It has no branch to mispredict.
std::size_t last_at_most(std::span<const double> ascending, double number) {
  std::size_t first = 0;
  for (std::size_t count = ascending.size(); count > 1; count -= count / 2) {
    const std::size_t middle = first + count / 2;
    first = ascending[middle] <= number ? middle : first;
  }
  return first;
}

}  // namespace

double smooth_clip(double x) {
  const double ratio = std::clamp(x / smooth_clip_limit, -saturated_ratio, saturated_ratio);
  return smooth_clip_limit * ratio / std::sqrt(1 + ratio * ratio);
}

std::size_t Cross::place_of(std::uint64_t code) const {
  const auto found = std::ranges::lower_bound(pairs, code);
  if (found == pairs.end() || *found != code) return pairs.size();
  return static_cast<std::size_t>(found - pairs.begin());
}

float Curve::position_of(double number) const {
  if (std::isnan(number)) return static_cast<float>(knots.size());
  if (knots.size() == 1) return 0;
  const std::size_t below = last_at_most(std::span(knots).first(knots.size() - 1), number);
  const double rise = number / 2 - knots[below] / 2;  // halves cannot overflow
  const double run = knots[below + 1] / 2 - knots[below] / 2;
  const double fraction = run > 0 ? std::clamp(rise / run, 0.0, 1.0) : 0;
  return static_cast<float>(static_cast<double>(below) + fraction);
}

float Embedding::position_of(double cell) const {
  if (std::isnan(cell)) return 0;
  if (numbers.empty()) return static_cast<float>(row_of_label[label_index(cell)]);
  const std::size_t nearest = last_at_most(numbers, cell);
  return numbers[nearest] == cell ? static_cast<float>(nearest + 1) : 0;
}

float Term::multiple_of(double cell) const {
  const double distance = (cell - centre) * factor;
  const double size = power == 1 ? std::abs(distance) : std::pow(std::abs(distance), power);
  return static_cast<float>(smooth_clip(std::copysign(size, distance)));
}

std::vector<std::size_t> Features::first_rows() const {
  std::vector<std::size_t> first{0};
  for (const Curve& curve : curves) first.push_back(first.back() + curve.rows());
  for (const Embedding& embedding : embeddings) first.push_back(first.back() + embedding.rows);
  return first;
}

std::size_t Features::statistics() const {
  std::size_t count = 0;
  for (const Curve& curve : curves) count += curve.by_label.size();
  return count;
}

std::vector<ColumnUse> Features::uses(std::size_t inputs) const {
  std::vector<ColumnUse> found(inputs, ColumnUse::unused);
  for (const Term& term : terms) found[term.input] = ColumnUse::line;
  for (const Cross& cross : crosses) found[cross.first] = found[cross.second] = ColumnUse::curve;
  for (const Curve& curve : curves) found[curve.input] = ColumnUse::curve;
  for (const Embedding& embedding : embeddings) found[embedding.input] = ColumnUse::labels;
  return found;
}

}  // namespace lasius::detail
