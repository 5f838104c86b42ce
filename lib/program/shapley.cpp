#include "program/shapley.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "data/word_lists.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t pilot_walks = 2;

/// The aim for the sum of a row's absolute errors, as a share of that of its values.
constexpr double tolerance = 0.02;

/// A row stops short of that aim after about this many steps.
constexpr double most_steps = 32'768;

constexpr std::size_t most_columns_always_exact = 10;

/// What the first walks from one background row have found.
struct Pilot {
  std::size_t turns = 0;
  std::vector<double> sums{};  ///< Of each column's credits. Empty if it needs no walks.
  double deviation = 0;        ///< Of one walk's credits, summed over the columns.

  [[nodiscard]] double steps_a_walk() const { return 2 * static_cast<double>(turns); }
  [[nodiscard]] double mixtures() const { return std::exp2(static_cast<double>(turns)); }
};

double size_of(std::span<const double> values) {
  return std::transform_reduce(values.begin(), values.end(), 0.0, std::plus{},
                               [](double value) { return std::abs(value); });
}

/// Two walks may agree by chance, so each deviation is drawn toward the mean one.
void pool_deviations(std::span<Pilot> pilots) {
  constexpr double pooled_share = 0.2;
  double mean = 0;
  for (const Pilot& pilot : pilots) mean += pilot.deviation / static_cast<double>(pilots.size());
  for (Pilot& pilot : pilots) pilot.deviation = std::lerp(pilot.deviation, mean, pooled_share);
}

/// The fewest walks for each unit of deviation with which the sum of the background rows' errors is
/// within `allowed`, or else as many as the steps allow.
double walks_a_deviation(std::span<const Pilot> pilots, double allowed) {
  constexpr double growth = 1.1;
  const double greatest = std::ranges::max(pilots, {}, &Pilot::deviation).deviation;
  if (!std::isnormal(greatest)) return 0;
  for (double most_walks = pilot_walks;; most_walks *= growth) {
    double error = 0;
    double steps = 0;
    for (const Pilot& pilot : pilots) {
      const double walks = std::max<double>(most_walks * pilot.deviation / greatest, pilot_walks);
      steps += std::min(walks * pilot.steps_a_walk(), pilot.mixtures());
      if (walks * pilot.steps_a_walk() < pilot.mixtures())
        error = std::hypot(error, pilot.deviation / std::sqrt(walks));
    }
    if (error <= allowed || steps > most_steps || most_walks > most_steps)
      return most_walks / greatest;
  }
}

}  // namespace

ShapleySampler::ShapleySampler(Program program, std::span<const Column> inputs,
                               const SparseCells& background)
    : program_(std::move(program), inputs),
      columns_(user_inputs(inputs).size()),
      bases_(program_.packed.program.outputs) {
  Walker walker(program_);
  for (std::size_t b = 0; b < background.rows(); ++b) {
    WalkEnd& row = background_.emplace_back(WalkEnd{std::vector<double>(inputs.size()), {}});
    for (const auto& [input, cell] : background.row(b)) row.fill(input, cell);
    row.states = program_.states_at(row.cells);
    const std::span<const double> outputs = walker.walk(row, row, 0);
    for (std::size_t k = 0; k < outputs.size(); ++k)
      bases_[k] += outputs[k] / static_cast<double>(background.rows());
  }
}

WalkEnd ShapleySampler::end_at(const InputCells& cells, std::size_t row) const {
  WalkEnd end{std::vector<double>(program_.inputs.size()), {}};
  cells.for_each_stored_cell(row, [&](std::size_t input, double cell) { end.fill(input, cell); });
  end.states = program_.states_at(end.cells);
  return end;
}

std::vector<double> ShapleySampler::estimate(const WalkEnd& target, std::size_t output,
                                             Walker& walker) const {
  const std::size_t count = background_.size();
  std::vector<Pilot> pilots(count);
  std::vector<double> rough(columns_);
  for (std::size_t b = 0; b < count; ++b) {
    Pilot& pilot = pilots[b];
    pilot.turns = walker.differences(background_[b], target);
    if (columns_ <= most_columns_always_exact) continue;
    pilot.sums.resize(columns_);
    std::vector<double> difference(columns_);
    for (std::size_t walk = 0; walk < pilot_walks; ++walk) {
      walker.walk(background_[b], target, stream_key(b, walk));
      walker.credit(output, 1, pilot.sums);
      walker.credit(output, walk == 0 ? 1 : -1, difference);
      walker.credit(output, 1.0 / pilot_walks, rough);
    }
    pilot.deviation = size_of(difference) / std::numbers::sqrt2;
  }
  pool_deviations(pilots);
  const double density = walks_a_deviation(pilots, tolerance * size_of(rough));

  std::vector<double> values(columns_);
  for (std::size_t b = 0; b < count; ++b) {
    Pilot& pilot = pilots[b];
    if (pilot.turns == 0) continue;
    const double walks = std::max<double>(std::ceil(density * pilot.deviation), pilot_walks);
    if (pilot.sums.empty() || walks * pilot.steps_a_walk() >= pilot.mixtures()) {
      walker.enumerate(background_[b], target);
      walker.credit(output, 1 / static_cast<double>(count), values);
      continue;
    }
    for (std::size_t walk = pilot_walks; walk < static_cast<std::size_t>(walks); ++walk) {
      walker.walk(background_[b], target, stream_key(b, walk));
      walker.credit(output, 1, pilot.sums);
    }
    for (std::size_t c = 0; c < columns_; ++c)
      values[c] += pilot.sums[c] / (walks * static_cast<double>(count));
  }
  return values;
}

std::vector<double> ShapleySampler::values(const InputCells& cells, Rows rows,
                                           std::span<const std::size_t> explained,
                                           std::span<const double> answers) const {
  std::vector<double> all(rows.size() * columns_);
  parallel_for(rows.size(), [&](std::size_t i) {
    Walker walker(program_);
    std::vector<double> own = estimate(end_at(cells, rows[i]), explained[i], walker);
    // The greatest value takes what rounding has left.
    const double rest = answers[i] - bases_[explained[i]] - std::reduce(own.begin(), own.end());
    *std::ranges::max_element(own, {}, [](double value) { return std::abs(value); }) += rest;
    std::ranges::copy(own, &all[i * columns_]);
  });
  return all;
}

std::vector<double> ShapleySampler::mean_sizes() const {
  const std::size_t outputs = bases_.size();
  const double share = 1 / static_cast<double>(background_.size());
  std::vector<double> all(background_.size() * outputs * columns_);
  parallel_for(background_.size(), [&](std::size_t row) {
    Walker walker(program_);
    for (std::size_t b = 0; b < background_.size(); ++b) {
      walker.walk(background_[b], background_[row], stream_key(b, row));
      for (std::size_t k = 0; k < outputs; ++k)
        walker.credit(k, share, std::span(all).subspan((row * outputs + k) * columns_, columns_));
    }
  });
  std::vector<double> sizes(columns_);
  for (std::size_t i = 0; i < all.size(); ++i) sizes[i % columns_] += share * std::abs(all[i]);
  return sizes;
}

}  // namespace lasius::detail
