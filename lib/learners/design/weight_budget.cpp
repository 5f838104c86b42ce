#include "learners/design/weight_budget.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace lasius::detail {
namespace {

/// The hidden units can bend a line, so it keeps this share of a column's worth at least.
constexpr double least_worth_of_line = 0.6;
/// The share of a column's worth that its label statistics keep without an embedding.
constexpr double worth_of_statistics = 0.7;

/// A step from a column's use to a dearer one.
struct Upgrade {
  std::size_t input;
  ColumnUse from;
  ColumnUse to;
  std::size_t weights;
  double worth_a_weight;
};

double worth_of(const ColumnProfile& column, ColumnUse use) {
  if (use == column.usual) return column.importance;
  if (column.kind == ColumnProfile::Kind::labels) return worth_of_statistics * column.importance;
  if (use == ColumnUse::line) {
    const double least = column.kind == ColumnProfile::Kind::time ? 0.1 : least_worth_of_line;
    return std::lerp(least, 1.0, column.straightness) * column.importance;
  }
  return use == ColumnUse::curve ? column.importance : 0;
}

void add_upgrades(const ColumnProfile& column, std::size_t input, const Knots& knots,
                  std::size_t width, std::vector<Upgrade>& upgrades) {
  const auto weights_of = [&](ColumnUse use) {
    return part_for(column, use, knots).weights(width);
  };
  std::vector<ColumnUse> uses = possible_uses(column);
  std::ranges::stable_sort(uses, {}, weights_of);
  ColumnUse from = ColumnUse::unused;
  double worth = 0;
  double worth_a_weight = HUGE_VAL;  // never rises, so that the steps are taken in their order
  for (const ColumnUse use : uses) {
    const double gain = worth_of(column, use) - worth;
    if (gain <= 0) continue;
    const std::size_t weights = weights_of(use) - weights_of(from);
    worth_a_weight = std::min(worth_a_weight, gain / static_cast<double>(weights + 1));
    upgrades.push_back({input, from, use, weights, worth_a_weight});
    from = use;
    worth += gain;
  }
}

}  // namespace

TablePart statistics_part(std::size_t labels, std::size_t curves, const Knots& knots) {
  return {.rows = curves * (knots.statistics + 1), .statistics = curves * (labels + 1)};
}

TablePart part_for(const ColumnProfile& column, ColumnUse use, const Knots& knots) {
  using Kind = ColumnProfile::Kind;
  if (use == ColumnUse::unused) return {};
  if (use == ColumnUse::line) return {.rows = 1};
  if (column.kind == Kind::time) return {.rows = column.curves * (knots.times + 1)};
  TablePart part;
  if (column.kind != Kind::labels) {
    part.rows = std::min(column.distinct, knots.numbers) + 1;
  } else if (use == ColumnUse::curve || column.distinct >= most_plain_labels) {
    part = statistics_part(column.distinct, column.curves, knots);
  }
  if (use == ColumnUse::labels) part.rows += column.label_rows;
  return part;
}

std::size_t layer_weights(std::span<const std::size_t> hidden, std::size_t outputs) {
  std::size_t count = 0;
  std::size_t inputs = 0;
  for (const std::size_t units : hidden) {
    count += (inputs + 1) * units;
    inputs = units;
  }
  return count + (inputs + 1) * outputs;
}

std::vector<ColumnUse> possible_uses(const ColumnProfile& column) {
  using Kind = ColumnProfile::Kind;
  if (column.usual == ColumnUse::unused) return {};
  if (column.kind == Kind::sparse) return {ColumnUse::line};
  std::vector<ColumnUse> uses{ColumnUse::curve};
  if (column.kind != Kind::labels && column.distinct > 1)
    uses.insert(uses.begin(), ColumnUse::line);
  if (column.kind != Kind::time && column.label_rows > 0) uses.push_back(ColumnUse::labels);
  return uses;
}

TablePart essential_table(std::span<const ColumnProfile> columns,
                          std::span<const std::size_t> inputs, const Knots& knots) {
  constexpr double essential_share = 0.97;
  constexpr double worth_of_enough = 0.9;
  double lacking = 0;
  for (const std::size_t input : inputs) lacking += essential_share * columns[input].importance;
  TablePart table;
  for (const std::size_t input : inputs) {
    if (lacking <= 0) break;
    const ColumnProfile& column = columns[input];
    const ColumnUse plainest = possible_uses(column).front();
    const bool is_enough = worth_of(column, plainest) >= worth_of_enough * column.importance;
    // The statistics of many labels say most of what their rows would, at a fraction of the size.
    const bool has_few_labels =
        column.kind == ColumnProfile::Kind::labels && column.distinct <= most_plain_labels;
    const ColumnUse full = has_few_labels ? column.usual : ColumnUse::curve;
    table += part_for(column, is_enough ? plainest : full, knots);
    lacking -= column.importance;
  }
  return table;
}

std::vector<ColumnUse> uses_within_budget(std::span<const ColumnProfile> columns,
                                          std::span<const std::size_t> inputs, const Knots& knots,
                                          std::size_t width, std::size_t budget) {
  std::vector<Upgrade> upgrades;
  for (const std::size_t input : inputs)
    add_upgrades(columns[input], input, knots, width, upgrades);
  std::ranges::stable_sort(upgrades, std::greater{}, &Upgrade::worth_a_weight);
  std::vector<ColumnUse> uses(columns.size(), ColumnUse::unused);
  for (const Upgrade& upgrade : upgrades) {
    if (uses[upgrade.input] != upgrade.from || upgrade.weights > budget) continue;
    uses[upgrade.input] = upgrade.to;
    budget -= upgrade.weights;
  }
  return uses;
}

}  // namespace lasius::detail
