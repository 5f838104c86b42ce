#include "learners/design/marginal_effects.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

#include "core/parallel.hpp"
#include "learners/lookup/knots.hpp"
#include "learners/lookup/sparse_terms.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t bins_of_numbers = 8;

/// The sums of the standardised targets over some rows.
struct TargetBin {
  double rows = 0;
  std::vector<double> sums{};
};

class VarianceAnalysis {
 public:
  explicit VarianceAnalysis(const TrainingRows& training)
      : training_(training), targets_(training.statistic_targets()) {
    for (std::vector<float>& target : targets_) standardise(target);
  }

  [[nodiscard]] TargetBin empty_bin() const {
    return {.sums = std::vector<double>(targets_.size())};
  }

  void add(std::size_t example, TargetBin& bin, double multiple = 1) const {
    bin.rows += multiple * multiple;
    for (std::size_t t = 0; t < targets_.size(); ++t)
      bin.sums[t] += multiple * targets_[t][example];
  }

  [[nodiscard]] MarginalEffect of_labels(std::size_t input) const {
    std::vector<TargetBin> bins(training_.cells.inputs()[input].labels.size() + 1, empty_bin());
    const std::vector<double> cells = training_.cells_of(input);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      add(i, std::isnan(cells[i]) ? bins.back() : bins[label_index(cells[i])]);
    }
    return effect_of(bins);
  }

  [[nodiscard]] MarginalEffect of_numbers(std::size_t input) const {
    const std::vector<double> cells = training_.cells_of(input);
    const std::vector<WeightedValue> tally = tally_values(sample_of(cells));
    if (tally.empty()) return {};
    const std::vector<double> edges = knots_at_quantiles(tally, bins_of_numbers + 1);
    const std::optional<Term> line = straight_line(input, tally);
    std::vector<TargetBin> bins(edges.size() + 2, empty_bin());
    std::vector<double> multiples(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const auto below =
          static_cast<std::size_t>(std::ranges::lower_bound(edges, cells[i]) - edges.begin());
      add(i, std::isnan(cells[i]) ? bins.back() : bins[below]);
      if (line && !std::isnan(cells[i])) multiples[i] = line->multiple_of(cells[i]);
    }
    MarginalEffect effect = effect_of(bins);
    effect.straightness = std::min(squares_of(line_through(multiples)) / squares_of(bins), 1.0);
    return effect;
  }

  /// The rows of `present` against all others.
  [[nodiscard]] MarginalEffect of_presence(const TargetBin& present) const {
    TargetBin absent{.rows = static_cast<double>(training_.rows.size()) - present.rows};
    for (const double sum : present.sums) absent.sums.push_back(-sum);
    return effect_of(std::vector{present, absent});
  }

 private:
  static void standardise(std::vector<float>& target) {
    const auto count = static_cast<double>(target.size());
    const double mean = std::accumulate(target.begin(), target.end(), 0.0) / count;
    double variance = 0;
    for (const float value : target) variance += (value - mean) * (value - mean) / count;
    const double factor = variance > 0 ? 1 / std::sqrt(variance) : 0;
    for (float& value : target) value = static_cast<float>((value - mean) * factor);
  }

  static std::vector<WeightedValue> sample_of(std::span<const double> cells) {
    constexpr std::size_t most_values = 4'096;
    std::vector<WeightedValue> sample;
    for (std::size_t i = 0; i < cells.size(); i += ceil_div(cells.size(), most_values)) {
      if (!std::isnan(cells[i])) sample.push_back({cells[i], 1});
    }
    return sample;
  }

  /// A least-squares slope has the form of one bin.
  [[nodiscard]] std::vector<TargetBin> line_through(std::span<const double> multiples) const {
    const double mean = std::accumulate(multiples.begin(), multiples.end(), 0.0) /
                        static_cast<double>(multiples.size());
    TargetBin slope = empty_bin();
    for (std::size_t i = 0; i < multiples.size(); ++i) add(i, slope, multiples[i] - mean);
    return {slope};
  }

  /// The sum of squares between the bins. It is above 0.
  static double squares_of(std::span<const TargetBin> bins) {
    double squares = 1e-12;
    for (const TargetBin& bin : bins) {
      if (bin.rows == 0) continue;
      for (const double sum : bin.sums) squares += sum * sum / bin.rows;
    }
    return squares;
  }

  [[nodiscard]] MarginalEffect effect_of(std::span<const TargetBin> bins) const {
    const auto filled =
        std::ranges::count_if(bins, [](const TargetBin& bin) { return bin.rows > 0; });
    if (filled < 2) return {};
    const auto targets = static_cast<double>(targets_.size());
    const double freedom = static_cast<double>(filled - 1) * targets;
    const double chi_square = squares_of(bins);
    // The cube root of a chi-square is nearly normal (Wilson and Hilferty, 1931).
    const double variance = 2 / (9 * freedom);
    const double total_squares = static_cast<double>(training_.rows.size()) * targets;
    return {.z = (std::cbrt(chi_square / freedom) - 1 + variance) / std::sqrt(variance),
            .explained = std::max(chi_square - freedom, 0.0) / total_squares};
  }

  const TrainingRows& training_;
  std::vector<std::vector<float>> targets_;
};

}  // namespace

std::vector<MarginalEffect> marginal_effects(const TrainingRows& training,
                                             const NetworkSetup& usual) {
  const VarianceAnalysis analysis(training);
  const Features& features = *usual.network().features();
  const std::span<const Column> inputs = training.cells.inputs();
  const std::vector<ColumnUse> uses = features.uses(inputs.size());
  std::vector<MarginalEffect> effects(inputs.size());
  parallel_for(inputs.size(), [&](std::size_t input) {
    if (uses[input] == ColumnUse::unused || uses[input] == ColumnUse::line) return;
    const bool has_labels = inputs[input].type == ColumnType::categorical;
    effects[input] = has_labels ? analysis.of_labels(input) : analysis.of_numbers(input);
  });

  const LookupExamples& examples = usual.examples();
  const std::size_t first_term_row = usual.network().first_row(features.positions());
  std::vector<TargetBin> present(features.terms.size(), analysis.empty_bin());
  for (std::size_t i = 0; i + 1 < examples.term_starts.size(); ++i) {
    for (std::size_t at = examples.term_starts[i]; at < examples.term_starts[i + 1]; ++at) {
      analysis.add(i, present[examples.term_rows[at] - first_term_row]);
    }
  }
  for (std::size_t term = 0; term < present.size(); ++term) {
    effects[features.terms[term].input] = analysis.of_presence(present[term]);
  }
  return effects;
}

}  // namespace lasius::detail
