#include "program/walker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "data/word_lists.hpp"
#include "program/machine.hpp"

namespace lasius::detail {
namespace {

/// Reads the steps of a walk in their order. Step 0 is the state that it has.
struct StepReader {
  void sum(std::size_t index, const LookUp& /*look_up*/, Rows steps, float* units,
           float* /*spare*/) const {
    follow(std::get<StepwiseLookUp>(layers[index]), steps, states[index], units);
  }
  void sum(std::size_t index, const Forest& /*forest*/, Rows steps, float* units,
           float* /*spare*/) const {
    follow(std::get<StepwiseForest>(layers[index]), steps, states[index], units);
  }

  template <class Layer>
  void follow(const Layer& layer, Rows steps, LayerState& state, float* units) const {
    for (const std::size_t step : steps) {
      if (step > 0) layer.take_step(cells, step, state);
      units = std::ranges::copy(state.units, units).out;
    }
  }

  std::span<const StepwiseLayer> layers;
  const WalkedCells& cells;
  std::span<LayerState> states;
};

}  // namespace

StepwiseProgram::StepwiseProgram(Program whole, std::span<const Column> own_inputs)
    : inputs(own_inputs),
      owners(owners_of(inputs)),
      is_read(inputs_read_by(whole, inputs.size())),
      packed(std::move(whole)),
      layers(packed.operations.size()) {
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const Operation& operation = packed.program.operations[index];
    if (const auto* look_up = std::get_if<LookUp>(&operation))
      layers[index].emplace<StepwiseLookUp>(*look_up, packed.operations[index]);
    if (const auto* forest = std::get_if<Forest>(&operation))
      layers[index].emplace<StepwiseForest>(*forest, packed.operations[index]);
  }
}

std::vector<LayerState> StepwiseProgram::states_at(std::span<const double> cells) const {
  const WalkedCells still{inputs, cells.data(), cells.data()};
  std::vector<LayerState> states;
  for (const StepwiseLayer& layer : layers) {
    LayerState& state = states.emplace_back();
    if (const auto* look_up = std::get_if<StepwiseLookUp>(&layer))
      state = look_up->first_state(still);
    if (const auto* forest = std::get_if<StepwiseForest>(&layer))
      state = forest->first_state(still);
  }
  return states;
}

Walker::Walker(const StepwiseProgram& program)
    : program_(program),
      width_(program.packed.program.outputs),
      cells_{program.inputs},
      scratch_(2 * rows_a_block * program.packed.most_units) {}

void Walker::plan(const WalkEnd& from, const WalkEnd& to,
                  FunctionRef<std::uint64_t(std::size_t column)> rank_of) {
  ranked_.clear();
  const auto consider = [&](std::size_t input) {
    if (program_.is_read[input] && !are_same_cells(from.cells[input], to.cells[input]))
      ranked_.emplace_back(rank_of(program_.owners[input]), input);
  };
  for (const std::size_t input : from.filled) consider(input);
  for (const std::size_t input : to.filled) {
    if (from.cells[input] == 0) consider(input);
  }
  std::ranges::sort(ranked_);

  cells_.from = from.cells.data();
  cells_.to = to.cells.data();
  cells_.changed.clear();
  cells_.turn_starts.assign(1, 0);
  for (std::size_t i = 0; i < ranked_.size(); ++i) {
    cells_.turn_of_input[ranked_[i].second] = cells_.turns();
    cells_.changed.push_back(ranked_[i].second);
    const bool ends_turn = i + 1 == ranked_.size() || ranked_[i + 1].first != ranked_[i].first;
    if (ends_turn) cells_.turn_starts.push_back(i + 1);
  }
}

std::size_t Walker::differences(const WalkEnd& from, const WalkEnd& to) {
  plan(from, to, [](std::size_t column) { return column; });
  return cells_.turns();
}

void Walker::take_steps(const WalkEnd& from, std::size_t count) {
  states_ = from.states;
  StepReader reader{program_.layers, cells_, states_};
  steps_.resize(count);
  std::iota(steps_.begin(), steps_.end(), 0);
  outputs_.resize(count * width_);
  for (std::size_t first = 0; first < count; first += rows_a_block) {
    const Rows block = Rows(steps_).subspan(first, std::min(rows_a_block, count - first));
    Machine(program_.packed, reader, block, scratch_.data(),
            std::span(outputs_).subspan(first * width_, block.size() * width_))
        .run();
  }
}

std::span<const double> Walker::walk(const WalkEnd& from, const WalkEnd& to, std::uint64_t key) {
  plan(from, to, [key](std::size_t column) { return stream_key(key, column); });
  cells_.enumerates = false;
  take_steps(from,
             std::max<std::size_t>(2 * cells_.turns(), 1));  // the last would be the first again
  return outputs_;
}

/// The first turn comes in every other step, so the columns that flip few cuts go first.
void Walker::enumerate(const WalkEnd& from, const WalkEnd& to) {
  plan(from, to, [&](std::size_t column) {
    std::size_t flips = 0;
    for (std::size_t index = 0; index < program_.layers.size(); ++index) {
      if (const auto* forest = std::get_if<StepwiseForest>(&program_.layers[index]))
        flips += forest->flips_between(from.states[index], to.states[index], column);
    }
    return flips * program_.inputs.size() + column;
  });
  cells_.enumerates = true;
  take_steps(from, std::size_t{1} << cells_.turns());
}

void Walker::credit(std::size_t output, double share, std::span<double> values) const {
  if (cells_.enumerates) return credit_mixtures(output, share, values);
  const std::size_t turns = cells_.turns();
  const auto at = [&](std::size_t step) {
    return outputs_[(step == 2 * turns ? 0 : step) * width_ + output];
  };
  for (std::size_t turn = 0; turn < turns; ++turn) {
    const double there = at(turn + 1) - at(turn);
    const double back = at(turns + turn) - at(turns + turn + 1);
    values[program_.owners[cells_.inputs_in(turn).front()]] += share * (there + back) / 2;
  }
}

/// A column that joins k of the n - 1 others has the weight k! (n - 1 - k)! / n!.
void Walker::credit_mixtures(std::size_t output, double share, std::span<double> values) const {
  const std::size_t turns = cells_.turns();
  std::vector<double> weights{1 / static_cast<double>(turns)};
  for (std::size_t k = 1; k < turns; ++k)
    weights.push_back(weights.back() * static_cast<double>(k) / static_cast<double>(turns - k));
  std::vector<double> worths(steps_.size());
  std::vector<double> weight_of(steps_.size());
  for (const std::size_t step : steps_) {
    worths[WalkedCells::mixture_at(step)] = outputs_[step * width_ + output];
    weight_of[step] = weights[std::min<std::size_t>(std::popcount(step), turns - 1)];
  }
  for (std::size_t turn = 0; turn < turns; ++turn) {
    const std::size_t bit = std::size_t{1} << turn;
    double sum = 0;
    for (std::size_t without = 0; without < worths.size(); without = ((without | bit) + 1) & ~bit)
      sum += weight_of[without] * (worths[without | bit] - worths[without]);
    values[program_.owners[cells_.inputs_in(turn).front()]] += share * sum;
  }
}

}  // namespace lasius::detail
