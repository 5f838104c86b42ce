#include "program/packed_program.hpp"

#include <algorithm>
#include <utility>

namespace lasius::detail {
namespace {

/// Empties `numbers`, and returns them with zeros after each network's units.
AlignedVector<float> take_padded(std::vector<float>& numbers, const UnitShape& shape) {
  const std::size_t width = padded_width(shape);
  const std::size_t runs = numbers.size() / shape.units;
  AlignedVector<float> padded(runs * width);
  for (std::size_t run = 0; run < runs; ++run)
    std::copy_n(numbers.data() + run * shape.units, shape.units, padded.data() + run * width);
  numbers = std::vector<float>();
  return padded;
}

void index_terms(const LookUp& look_up, PackedOperation& packed) {
  std::vector<std::uint32_t>& term_of_input = packed.term_of_input;
  for (std::uint32_t index = 0; index < look_up.terms.size(); ++index) {
    const Term& term = look_up.terms[index].feature;
    if (term.centre == 0 && term.input >= term_of_input.size())
      term_of_input.resize(term.input + 1, PackedOperation::no_term);
    if (term.centre == 0 && term_of_input[term.input] == PackedOperation::no_term) {
      term_of_input[term.input] = index;
    } else {
      packed.other_terms.push_back(index);
    }
  }
}

}  // namespace

PackedProgram::PackedProgram(Program whole) : program(std::move(whole)) {
  for (Operation& operation : program.operations) {
    PackedOperation& packed = operations.emplace_back();
    if (auto* look_up = std::get_if<LookUp>(&operation)) {
      packed = {take_padded(look_up->table, look_up->shape),
                take_padded(look_up->biases, look_up->shape)};
      index_terms(*look_up, packed);
    }
    if (auto* layer = std::get_if<Multiply>(&operation))
      packed = {take_padded(layer->weights, layer->shape),
                take_padded(layer->biases, layer->shape)};
    if (const auto* forest = std::get_if<Forest>(&operation)) {
      std::vector<float> biases = forest->biases;
      packed.biases = take_padded(biases, {1, biases.size()});
      const std::size_t room_for_bins = ceil_div(forest->features.curves.size(), sizeof(float));
      most_units = std::max(most_units, round_up(room_for_bins, widest_lanes));
    }
    most_units = std::max(most_units, packed.biases.size());
  }
}

}  // namespace lasius::detail
