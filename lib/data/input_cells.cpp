#include "data/input_cells.hpp"

#include <algorithm>
#include <utility>

#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "data/word_lists.hpp"
#include "lasius/internal/spellings.hpp"

namespace lasius::detail {

void check_like_input(const Column& column, const Column& input) {
  if (!is_of_same_kind(column, input)) {
    fail("the column {} must be {}, as it was in training", in_quotes(input.name),
         name_of(input.is_time() ? ColumnType::numeric : input.type));
  }
  const std::optional<bool> had_zone = input.notation.has_zone;
  const std::optional<bool> has_zone = column.notation.has_zone;
  if (input.unused || !had_zone || !has_zone || had_zone == has_zone) return;
  throw Error(Notice{
      .code = "mixed-zones",
      .text = fmt::format("the times of column {} have {} time zone, unlike those in training",
                          in_quotes(input.name), *has_zone ? "a" : "no"),
      .column = input.name});
}

InputCells::InputCells(std::span<const Column> inputs, const Dataset& data)
    : inputs_(inputs),
      columns_(stored_columns(data)),
      sparse_(sparse_cells(data)),
      input_of_column_(columns_.size(), inputs.size()) {
  const std::span<const Column> named = user_inputs(inputs);
  const std::vector<std::optional<std::size_t>> places = match_columns(named, columns_);
  std::size_t next_word = named.size();
  for (const Column& input : named) {
    const std::size_t first_word = std::exchange(next_word, next_word + input.words.size());
    const std::optional<std::size_t> index = places[sources_.size()];
    if (input.unused && (!index || !is_of_same_kind(columns_[*index], input))) {
      sources_.push_back({.cells = &gap, .step = 0});
      continue;
    }
    if (!index) fail("the column {} is missing", in_quotes(input.name));
    const Column& column = columns_[*index];
    check_like_input(column, input);
    if (input.type == ColumnType::text) {
      if (next_word <= inputs.size()) {
        SparseCells words = word_lists_of(data, column).cells(input.words, first_word);
        texts_.push_back({sources_.size(), column.values.data(), 1,
                          std::make_shared<const SparseCells>(std::move(words))});
      }
      sources_.push_back({.cells = &gap, .step = 0});
      continue;
    }
    input_of_column_[*index] = sources_.size();
    Source& source =
        sources_.emplace_back(Source{.stored_column = *index, .gap_codes = gap_codes_of(input)});
    if (!column.values.empty()) {
      source.cells = column.values.data();
      dense_inputs_.push_back(sources_.size() - 1);
    }
    if (column.labels != input.labels) source.label_map = match_labels(column, input);
  }
  add_word_sources();
}

void InputCells::add_word_sources() {
  if (sources_.size() == inputs_.size()) return;
  const std::vector<std::size_t> owners = owners_of(inputs_);
  for (const std::size_t owner : std::span(owners).subspan(sources_.size()))
    sources_.push_back({.step = 0, .stored_column = owner});
}

double InputCells::sparse_cell(std::size_t input, std::size_t row) const {
  const Source& source = sources_[input];
  if (source.step > 0) return sparse_->at(row, source.stored_column);
  const auto text = std::ranges::find(texts_, source.stored_column, &Text::input);
  if (text == texts_.end() || std::isnan(text->at(row))) return 0;
  return text->words->at(label_index(text->at(row)), input);
}

double InputCells::user_cell(std::size_t input, std::size_t row) const {
  const auto text = std::ranges::find(texts_, input, &Text::input);
  return text == texts_.end() ? at(input, row) : text->at(row);
}

void InputCells::hide(std::span<const std::size_t> hidden) {
  for (const std::size_t input : hidden) {
    if (sources_[input].step > 0) input_of_column_[sources_[input].stored_column] = inputs_.size();
    sources_[input] = {.cells = &gap, .step = 0};
  }
  std::erase_if(dense_inputs_, [&](std::size_t input) { return sources_[input].step == 0; });
}

InputCells::InputCells(std::span<const Column> inputs, std::span<const double> cells)
    : inputs_(inputs) {
  const std::size_t width = user_inputs(inputs).size();
  if (cells.size() % width != 0)
    fail("{} cells do not make rows of {} inputs", cells.size(), width);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Column& input = inputs[i % width];
    if (input.type == ColumnType::text ? !std::isnan(cells[i]) : !is_legal(input, cells[i])) {
      fail("row {} has {} for {}, which is not a value of that column", i / width + 1, cells[i],
           in_quotes(input.name));
    }
  }
  take_plain_cells(cells);
}

InputCells::InputCells(const InputCells& source, std::span<const double> cells)
    : inputs_(source.inputs_), texts_(source.texts_) {
  take_plain_cells(cells);
}

void InputCells::take_plain_cells(std::span<const double> cells) {
  const std::size_t width = user_inputs(inputs_).size();
  for (std::size_t input = 0; input < width; ++input) {
    if (cells.empty() || inputs_[input].type == ColumnType::text) {
      sources_.push_back({.cells = &gap, .step = 0});
      continue;
    }
    sources_.push_back(
        {.cells = &cells[input], .step = width, .gap_codes = gap_codes_of(inputs_[input])});
    dense_inputs_.push_back(input);
  }
  for (Text& text : texts_) text = {text.input, cells.data() + text.input, width, text.words};
  add_word_sources();
}

std::vector<WeightedValue> InputCells::known_values(std::size_t input, Rows rows,
                                                    const RowWeights& weights) const {
  std::vector<WeightedValue> known;
  known.reserve(rows.size());
  for (const std::size_t row : rows) {
    const double value = at(input, row);
    if (!std::isnan(value) && weights[row] > 0) known.push_back({value, weights[row]});
  }
  return known;
}

std::vector<std::size_t> InputCells::label_counts(std::size_t input, Rows rows) const {
  std::vector<std::size_t> counts(inputs_[input].labels.size());
  if (counts.empty()) return counts;
  for (const std::size_t row : rows) {
    const double cell = at(input, row);
    if (!std::isnan(cell)) ++counts[label_index(cell)];
  }
  return counts;
}

void InputCells::count_unknown_labels(Rows rows, CellTally& tally) const {
  for (std::size_t input = 0; input < sources_.size(); ++input) {
    const Source& source = sources_[input];
    if (source.label_map.empty() || inputs_[input].unused) continue;
    for (const std::size_t row : rows) {
      const double cell = source.cells[row];
      if (std::isnan(cell) || !std::isnan(at(input, row))) continue;
      tally.add_unknown(input, columns_[source.stored_column].labels[label_index(cell)]);
    }
  }
}

}  // namespace lasius::detail
