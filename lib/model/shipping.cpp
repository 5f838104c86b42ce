// A model's program, as it runs without `Model`.
#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "model/ready_model.hpp"
#include "program/c/c_export.hpp"
#include "program/onnx/onnx_export.hpp"

namespace lasius {
namespace detail {
namespace {

/// The model's program, but with probabilities in place of class scores.
Program shipped_program(const ModelParts& parts) {
  Program program = parts.lowered();
  const bool gives_scores =
      parts.outputs.are_classes && !std::holds_alternative<Normalise>(program.operations.back());
  if (gives_scores) program.operations.emplace_back(Normalise{});
  return program;
}

/// Whether a float would lose the predictions, by their size or by their small differences.
bool needs_doubles(const ModelParts& parts) {
  constexpr double largest_size = 1e28;  // which leaves room for far inputs
  constexpr double smallest_size = 1e-30;
  constexpr double finest_share = 1e-5;  // a float's last digit is a hundredth of this
  const Outputs& outputs = parts.outputs;
  if (outputs.are_classes) return false;
  const bool is_logarithmic = outputs.is_logarithmic();
  const double level =
      is_logarithmic ? std::exp(outputs.scale.offset) : std::abs(outputs.scale.offset);
  double spread = is_logarithmic ? level : outputs.unit();
  for (const Trend& trend : parts.adjustment.trends)
    spread += is_logarithmic ? 0 : std::abs(trend.slope) * trend.reach;
  const double size = level + spread;
  const bool is_too_fine = spread > 0 && spread < finest_share * size;
  return size > largest_size || (size > 0 && size < smallest_size) || is_too_fine;
}

Signature signature_of(const ModelParts& parts) {
  return {parts.schema.inputs, parts.schema.target, needs_doubles(parts)};
}

}  // namespace

/// What a Predictor holds.
class RowMachine {
 public:
  explicit RowMachine(const ModelParts& parts)
      : inputs_(parts.schema.inputs),
        outputs_(parts.outputs.count),
        runner_(shipped_program(parts)) {
    for (const Column& input : inputs_) {
      std::vector<std::string>& names = input.holds_numbers() ? number_columns : label_columns;
      places_.push_back({names.size(), gap_codes_of(input)});
      names.push_back(input.name);
      if (input.holds_numbers()) continue;
      TextIndex& index = label_indices_.emplace_back(input.labels.size());
      for (std::size_t label = 0; label < input.labels.size(); ++label)
        index.insert(input.labels[label], label);
    }
    const std::size_t floats = runner_.scratch_size() + label_columns.size();
    if (floats > floats_on_stack) shared_scratch_.resize(floats);
  }

  /// A model too wide for the stack has one shared scratch buffer, which threads use in turn.
  [[nodiscard]] std::size_t predict(std::span<const double> numbers,
                                    std::span<const std::string_view> labels,
                                    std::span<double> out) const {
    check(numbers, labels.size(), out.size());
    if (!shared_scratch_.empty()) {
      const std::scoped_lock turn(sharing_);
      return run(numbers, labels, shared_scratch_.data(), out);
    }
    alignas(cache_line) std::array<float, floats_on_stack> scratch;
    return run(numbers, labels, scratch.data(), out);
  }

  std::vector<std::string> number_columns;
  std::vector<std::string> label_columns;

 private:
  static constexpr std::size_t floats_on_stack = 7'168;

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
                                std::span<const std::string_view> labels, float* scratch,
                                std::span<double> out) const {
    float* indices = scratch + runner_.scratch_size();
    std::size_t unknown = 0;
    for (std::size_t slot = 0; slot < labels.size(); ++slot) {
      const std::optional<std::size_t> found = label_indices_[slot].find(labels[slot]);
      indices[slot] = found ? static_cast<float>(*found) : NAN;
      if (!found && !labels[slot].empty()) ++unknown;
    }
    runner_.run({inputs_, places_, numbers.data(), indices}, scratch, out);
    return unknown;
  }

  std::vector<Column> inputs_;
  std::vector<RowCells::Input> places_;
  std::vector<TextIndex> label_indices_;
  std::size_t outputs_;
  Runner runner_;
  mutable std::mutex sharing_;
  mutable AlignedVector<float> shared_scratch_;
};

}  // namespace detail

Predictor::Predictor(const Model& model)
    : machine_(std::make_shared<const detail::RowMachine>(detail::ReadyModel::of(model))) {}

const std::vector<std::string>& Predictor::number_columns() const {
  return machine_->number_columns;
}

const std::vector<std::string>& Predictor::label_columns() const { return machine_->label_columns; }

std::size_t Predictor::predict(std::span<const double> numbers,
                               std::span<const std::string_view> labels,
                               std::span<double> out) const {
  return machine_->predict(numbers, labels, out);
}

Export export_c(const Model& model, const std::string& name) {
  const detail::ModelParts& parts = detail::ReadyModel::of(model);
  return {.contents = detail::c_header_of(detail::shipped_program(parts),
                                          detail::signature_of(parts), name)};
}

Export export_onnx(const Model& model, const std::string& name) {
  const detail::ModelParts& parts = detail::ReadyModel::of(model);
  return detail::onnx_graph_of(detail::shipped_program(parts), detail::signature_of(parts), name);
}

}  // namespace lasius
