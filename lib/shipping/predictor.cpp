#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "lasius/shipping.hpp"
#include "shipping/packed_bank.hpp"

namespace lasius {

/// What a Predictor holds.
class detail::RowMachine {
 public:
  explicit RowMachine(FlatModel flat)
      : target_scale_(flat.target_scale), adjustment_(flat.adjustment), outputs_(flat.outputs()) {
    for (const Column& column : flat.numbers) {
      number_columns.push_back(column.name);
      gap_codes_.push_back(gap_codes_of(column));
    }
    for (const Column& column : flat.labels) add_label_column(column);
    std::size_t floats = 0;
    for (Bank& bank : flat.banks) {
      floats = std::max(floats, banks_.emplace_back(std::move(bank)).scratch_size());
    }
    if (floats <= floats_on_stack && label_columns.size() <= labels_on_stack) return;
    shared_floats_.resize(floats);
    shared_labels_.resize(label_columns.size());
  }

  /// A model that is too wide for the stack has one scratch, at which the threads take turns.
  [[nodiscard]] std::size_t predict(std::span<const double> numbers,
                                    std::span<const std::string_view> labels,
                                    std::span<double> out) const {
    check(numbers, labels.size(), out.size());
    if (!shared_floats_.empty()) {
      const std::scoped_lock turn(sharing_);
      return run(numbers, labels, {shared_floats_.data(), shared_labels_.data()}, out);
    }
    alignas(cache_line) std::array<float, floats_on_stack> floats;
    std::array<std::uint32_t, labels_on_stack> indices;
    return run(numbers, labels, {floats.data(), indices.data()}, out);
  }

  std::vector<std::string> number_columns;
  std::vector<std::string> label_columns;

 private:
  static constexpr std::size_t floats_on_stack = 6'144;
  static constexpr std::size_t labels_on_stack = 1'024;

  struct Scratch {
    float* floats;
    std::uint32_t* labels;
  };

  void add_label_column(const Column& column) {
    label_columns.push_back(column.name);
    label_counts_.push_back(static_cast<std::uint32_t>(column.labels.size()));
    TextIndex& index = label_indices_.emplace_back(column.labels.size());
    for (std::size_t label = 0; label < column.labels.size(); ++label) {
      index.insert(column.labels[label], label);
    }
  }

  void check(std::span<const double> numbers, std::size_t labels, std::size_t outputs) const {
    if (numbers.size() != number_columns.size() || labels != label_columns.size() ||
        outputs != outputs_) {
      fail("the model takes {} numbers and {} labels and gives {} outputs, but got {}, {} and {}",
           number_columns.size(), label_columns.size(), outputs_, numbers.size(), labels, outputs);
    }
    for (std::size_t slot = 0; slot < numbers.size(); ++slot) {
      if (!std::isinf(numbers[slot])) continue;
      fail("the number for {} is infinite; give NaN for a gap", in_quotes(number_columns[slot]));
    }
  }

  [[nodiscard]] std::size_t run(std::span<const double> numbers,
                                std::span<const std::string_view> labels, Scratch scratch,
                                std::span<double> out) const {
    std::size_t unknown = 0;
    for (std::size_t slot = 0; slot < labels.size(); ++slot) {
      const std::optional<std::size_t> found = label_indices_[slot].find(labels[slot]);
      scratch.labels[slot] = static_cast<std::uint32_t>(found.value_or(label_counts_[slot]));
      if (!found && !labels[slot].empty()) ++unknown;
    }
    std::ranges::fill(out, 0.0);
    const RowCells row{numbers, gap_codes_, scratch.labels, label_counts_};
    for (const PackedBank& bank : banks_) bank.add_outputs(row, scratch.floats, out);
    adjust(row, out);
    return unknown;
  }

  void adjust(const RowCells& row, std::span<double> means) const {
    for (double& mean : means) mean = target_scale_.decoded(mean);
    adjustment_.rescale(means);
    double rise = 0;
    for (const Trend& trend : adjustment_.trends)
      rise += trend.rise_at(row.number(trend.input), means[0]);
    means[0] = with_rise(means[0], rise, target_scale_.is_logarithmic());
  }

  TargetScale target_scale_;
  Adjustment adjustment_;
  std::vector<std::vector<double>> gap_codes_;
  std::size_t outputs_;
  std::vector<std::uint32_t> label_counts_;
  std::vector<TextIndex> label_indices_;
  std::vector<PackedBank> banks_;
  mutable std::mutex sharing_;
  mutable AlignedVector<float> shared_floats_;
  mutable std::vector<std::uint32_t> shared_labels_;
};

Predictor::Predictor(const Model& model)
    : machine_(std::make_shared<const detail::RowMachine>(
          detail::flattened(detail::ModelParts::of(model)))) {}

const std::vector<std::string>& Predictor::number_columns() const {
  return machine_->number_columns;
}

const std::vector<std::string>& Predictor::label_columns() const { return machine_->label_columns; }

std::size_t Predictor::predict(std::span<const double> numbers,
                               std::span<const std::string_view> labels,
                               std::span<double> out) const {
  return machine_->predict(numbers, labels, out);
}

}  // namespace lasius
