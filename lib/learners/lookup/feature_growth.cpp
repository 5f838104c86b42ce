#include "learners/lookup/feature_growth.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "learners/lookup/fit_features.hpp"
#include "learners/lookup/knots.hpp"

namespace lasius::detail {
namespace {

/// Knots for the numbers on one side of `edge`, in rising order. `side` is 1 above it and -1 below.
std::vector<double> knots_beyond(double edge, double side, std::span<const double> numbers) {
  constexpr std::size_t numbers_a_knot = 32;
  constexpr std::size_t most_new_knots = 12;
  std::vector<WeightedValue> beyond{{side * edge, 1}};
  for (const double number : numbers) {
    if (side * number > side * edge) beyond.push_back({side * number, 1});
  }
  const std::size_t count = std::min(beyond.size() / numbers_a_knot, most_new_knots);
  if (count == 0) return {};
  std::vector<double> knots = knots_at_quantiles(tally_values(std::move(beyond)), count + 1);
  knots.erase(knots.begin());  // the edge
  for (double& knot : knots) knot *= side;
  std::ranges::sort(knots);
  return knots;
}

class FeatureGrower {
 public:
  FeatureGrower(const Features& old, std::span<const Column> old_inputs, const InputCells& cells,
                Rows rows)
      : old_(old), old_inputs_(old_inputs), cells_(cells), rows_(rows), grown_(old) {}

  GrownFeatures grow(bool keeps_unused) && {
    const std::vector<std::size_t> first_rows = old_.first_rows();
    std::size_t feature = 0;
    for (Cross& cross : grown_.crosses) recode(cross);
    for (Curve& curve : grown_.curves) grow_curve(curve, first_rows[feature++]);
    for (Embedding& embedding : grown_.embeddings) grow_embedding(embedding, first_rows[feature++]);
    const std::vector<ColumnUse> uses = old_.uses(old_inputs_.size());
    for (std::size_t input = 0; input < uses.size(); ++input) {
      const bool stays_unused = keeps_unused && uses[input] == ColumnUse::unused;
      if (uses[input] != ColumnUse::labels && !stays_unused) embed_new_labels(input);
    }
    copy_rows(first_rows.back(), old_.terms.size());
    return {std::make_shared<const Features>(std::move(grown_)), std::move(source_rows_)};
  }

 private:
  [[nodiscard]] std::size_t old_labels(std::size_t input) const {
    return old_inputs_[input].labels.size();
  }
  [[nodiscard]] std::size_t all_labels(std::size_t input) const {
    return cells_.inputs()[input].labels.size();
  }

  void copy_rows(std::size_t first, std::size_t count) {
    for (std::size_t row = first; row < first + count; ++row) source_rows_.emplace_back(row);
  }

  /// A gap follows the last label, so its place in a code moves. The codes keep their order.
  void recode(Cross& cross) const {
    const auto moved = [&](std::size_t input, std::uint64_t label) {
      return label == old_labels(input) ? all_labels(input) : label;
    };
    for (std::uint64_t& code : cross.pairs) {
      const std::uint64_t first = moved(cross.first, code / (old_labels(cross.second) + 1));
      const std::uint64_t second = moved(cross.second, code % (old_labels(cross.second) + 1));
      code = pair_code(first, second, all_labels(cross.second));
    }
  }

  void grow_curve(Curve& curve, std::size_t first_row) {
    const std::size_t old_knots = curve.knots.size();
    std::vector<double> lower;
    std::vector<double> upper;
    if (curve.is_of_plain_numbers()) {
      std::vector<double> numbers;
      for (const std::size_t row : rows_) numbers.push_back(cells_.at(curve.input, row));
      lower = knots_beyond(curve.knots.front(), -1, numbers);
      upper = knots_beyond(curve.knots.back(), 1, numbers);
    } else if (!curve.by_label.empty() && !curve.cross) {
      const float of_gap = curve.by_label.back();
      curve.by_label.resize(all_labels(curve.input) + 1, of_gap);
    }
    curve.knots.insert(curve.knots.begin(), lower.begin(), lower.end());
    curve.knots.insert(curve.knots.end(), upper.begin(), upper.end());
    source_rows_.insert(source_rows_.end(), lower.size(), first_row);
    copy_rows(first_row, old_knots);
    source_rows_.insert(source_rows_.end(), upper.size(), first_row + old_knots - 1);
    copy_rows(first_row + old_knots, 1);
  }

  /// Gives rows to the labels from `first_label` on that lack one and are common enough.
  void add_rows(Embedding& embedding, std::size_t first_label) const {
    const std::vector<std::size_t> counts = cells_.label_counts(embedding.input, rows_);
    const std::size_t fewest = counts.size() > most_plain_labels ? fewest_label_examples : 1;
    embedding.row_of_label.resize(counts.size());
    for (std::size_t label = first_label; label < counts.size(); ++label) {
      const bool earns_row = counts[label] >= fewest && embedding.rows < most_label_rows;
      if (embedding.row_of_label[label] != 0 || !earns_row) continue;
      embedding.row_of_label[label] = static_cast<std::uint32_t>(embedding.rows++);
    }
  }

  void grow_embedding(Embedding& embedding, std::size_t first_row) {
    const std::size_t old_rows = embedding.rows;
    if (embedding.numbers.empty()) add_rows(embedding, 0);
    copy_rows(first_row, old_rows);
    source_rows_.insert(source_rows_.end(), embedding.rows - old_rows, first_row);
  }

  void embed_new_labels(std::size_t input) {
    Embedding embedding{.input = input};
    add_rows(embedding, old_labels(input));
    if (embedding.rows == 1) return;
    source_rows_.resize(source_rows_.size() + embedding.rows);
    grown_.embeddings.push_back(std::move(embedding));
  }

  const Features& old_;
  std::span<const Column> old_inputs_;
  const InputCells& cells_;
  Rows rows_;
  Features grown_;
  std::vector<std::optional<std::size_t>> source_rows_;
};

}  // namespace

GrownFeatures grown_features(const Features& old, std::span<const Column> old_inputs,
                             const InputCells& cells, Rows rows, bool keeps_unused) {
  return FeatureGrower(old, old_inputs, cells, rows).grow(keeps_unused);
}

}  // namespace lasius::detail
