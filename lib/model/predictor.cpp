#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <mutex>
#include <set>

#include "core/checks.hpp"
#include "data/text/words.hpp"
#include "lasius/shipping.hpp"
#include "model/exposure.hpp"
#include "model/ready_model.hpp"

namespace lasius {
namespace detail {
namespace {

void append_known_words(std::string_view text, const TextIndex& inputs,
                        std::vector<SparseCell>& cells) {
  std::set<std::size_t> known;
  WordSplitter().split(text, [&](std::string_view word) {
    if (const std::optional<std::size_t> input = inputs.find(word)) known.insert(*input);
  });
  for (const std::size_t input : known) cells.push_back({input, word_cell(known.size())});
}

}  // namespace

/// Runs the program of one target.
class TargetMachine {
 public:
  explicit TargetMachine(const ModelParts& parts)
      : inputs_(parts.schema.inputs),
        outputs_(parts.outputs.count + parts.quantiles.size()),
        exposure_(parts.exposure),
        runner_(parts.lowered_in_full(parts.quantiles)) {
    const std::vector<std::size_t> slots = slots_of(user_inputs(inputs_));
    std::size_t next_word = user_inputs(inputs_).size();
    for (const Column& input : user_inputs(inputs_)) {
      places_.push_back({slots[places_.size()], gap_codes_of(input)});
      if (input.holds_numbers()) continue;
      TextIndex& index = label_indices_.emplace_back(input.labels.size());
      for (std::size_t label = 0; label < input.labels.size(); ++label)
        index.insert(input.labels[label], label);
      for (const std::string& word : input.words) index.insert(word, next_word++);
      holds_text_.push_back(input.type == ColumnType::text);
    }
    const std::size_t floats = runner_.scratch_size() + label_indices_.size();
    if (floats > floats_on_stack) shared_scratch_.resize(floats);
  }

  /// A model too wide for the stack has one shared scratch buffer, which threads use in turn.
  [[nodiscard]] std::size_t predict(std::span<const double> numbers,
                                    std::span<const std::string_view> labels,
                                    std::span<double> out) const {
    if (exposure_) check_exposure(numbers[places_[*exposure_].slot], inputs_[*exposure_].name, 0);
    if (!shared_scratch_.empty()) {
      const std::scoped_lock turn(sharing_);
      return run(numbers, labels, shared_scratch_.data(), out);
    }
    alignas(cache_line) std::array<float, floats_on_stack> scratch;
    return run(numbers, labels, scratch.data(), out);
  }

  [[nodiscard]] std::size_t outputs() const { return outputs_; }

 private:
  static constexpr std::size_t floats_on_stack = 7'168;

  [[nodiscard]] std::size_t run(std::span<const double> numbers,
                                std::span<const std::string_view> labels, float* scratch,
                                std::span<double> out) const {
    float* indices = scratch + runner_.scratch_size();
    std::size_t unknown = 0;
    std::vector<SparseCell> words;
    for (std::size_t slot = 0; slot < labels.size(); ++slot) {
      if (holds_text_[slot]) {
        indices[slot] = NAN;
        append_known_words(labels[slot], label_indices_[slot], words);
        continue;
      }
      const std::optional<std::size_t> found = label_indices_[slot].find(labels[slot]);
      indices[slot] = found ? static_cast<float>(*found) : NAN;
      if (!found && !labels[slot].empty()) ++unknown;
    }
    runner_.run({inputs_, places_, numbers.data(), indices, words}, scratch, out);
    return unknown;
  }

  std::vector<Column> inputs_;
  std::vector<RowCells::Input> places_;
  std::vector<TextIndex> label_indices_;  ///< For free text, the input of each word.
  std::vector<bool> holds_text_;
  std::size_t outputs_;
  std::optional<std::size_t> exposure_;
  Runner runner_;
  mutable std::mutex sharing_;
  mutable AlignedVector<float> shared_scratch_;
};

/// What a Predictor holds.
class RowMachine {
 public:
  std::vector<std::string> number_columns;
  std::vector<std::string> label_columns;
  std::vector<std::string> output_names;
  std::deque<TargetMachine> targets;
};

}  // namespace detail

Predictor::Predictor(const Model& model) {
  auto machine = std::make_shared<detail::RowMachine>();
  for (const Column& input : model.inputs())
    (input.holds_numbers() ? machine->number_columns : machine->label_columns)
        .push_back(input.name);
  machine->output_names = detail::output_names_of(model);
  for (const Model& own : model.by_target())
    machine->targets.emplace_back(detail::ReadyModel::of(own));
  machine_ = std::move(machine);
}

const std::vector<std::string>& Predictor::number_columns() const {
  return machine_->number_columns;
}
const std::vector<std::string>& Predictor::label_columns() const { return machine_->label_columns; }
const std::vector<std::string>& Predictor::output_names() const { return machine_->output_names; }

std::size_t Predictor::predict(std::span<const double> numbers,
                               std::span<const std::string_view> labels,
                               std::span<double> out) const {
  if (numbers.size() != number_columns().size() || labels.size() != label_columns().size() ||
      out.size() != output_names().size()) {
    detail::fail(
        "the model takes {} numbers and {} labels and gives {} outputs, but got {}, {} and {}",
        number_columns().size(), label_columns().size(), output_names().size(), numbers.size(),
        labels.size(), out.size());
  }
  std::size_t unknown = 0;
  for (const detail::TargetMachine& target : machine_->targets) {
    unknown = target.predict(numbers, labels, out.first(target.outputs()));
    out = out.subspan(target.outputs());
  }
  return unknown;
}

}  // namespace lasius
