#include "learners/lookup/adam.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "learners/lookup/monotone_weights.hpp"
#include "simd/flush_denormals.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t rows_a_shard = 32;  // their layers stay in the first-level cache
constexpr std::size_t inputs_a_block = widest_lanes;
constexpr std::size_t term_blocks = 4;

// Factors on a step's rate and weight decay for the layers. The table's rates are in RowGuides.
constexpr float layer_rate = 1.5F;
constexpr float bias_rate = 0.75F;
constexpr float usual_decay = 0.7F;
constexpr float curve_decay = 0.3F;

// The deviations of the first weights. Those of inputs are also divided by the root of their
// number.
constexpr double first_input_deviation = 1.3;
constexpr double first_bias_deviation = 0.3;
constexpr double first_output_deviation = 0.4;

/// Uniform, with a mean of 0 and a deviation of 1.
double unit_noise(Random& random) { return std::sqrt(3.0) * (2 * random.uniform() - 1); }

void draw_rows(const WeightRows& rows, double deviation, Random& random, LookupWeights& weights) {
  for (std::size_t row = 0; row < rows.count; ++row) {
    for (std::size_t unit = 0; unit < rows.units; ++unit) {
      weights[rows.offset + row * rows.width + unit] =
          static_cast<float>(deviation * unit_noise(random));
    }
  }
}

/// Each curve starts as a straight line.
void draw_table(const LookupProblem& problem, Random& random, LookupWeights& weights) {
  const WeightRows table = problem.network.table();
  const RowGuides& guides = problem.guides;
  for (std::size_t row = 0; row < table.count; ++row) {
    draw_rows({row * table.width, 1, table.units, table.width}, guides.first_sizes[row], random,
              weights);
  }
  const std::vector<Curve>& curves = problem.network.features()->curves;
  for (std::size_t c = 0; c < curves.size(); ++c) {
    const std::size_t first = problem.network.first_row(c);
    for (std::size_t unit = 0; unit < table.units; ++unit) {
      const float slope = weights[first * table.width + unit];
      for (std::size_t row = first; row < first + curves[c].knots.size(); ++row) {
        weights[row * table.width + unit] = slope * guides.lines[row];
      }
    }
  }
}

void set_class_biases(const LookupProblem& problem, LookupWeights& weights) {
  const WeightRows biases = problem.network.output_biases();
  const LookupExamples& examples = problem.examples;
  std::vector<double> counts(biases.units, 1);
  for (std::size_t i = 0; i < examples.size(); ++i) {
    counts[label_index(examples.targets[i])] += examples.weights[i];
  }
  const double commonest = std::ranges::max(counts);
  for (std::size_t c = 0; c < counts.size(); ++c) {
    weights[biases.offset + c] = static_cast<float>(std::log(counts[c] / commonest));
  }
}

/// Cuts the rows from `begin` to `end` into blocks like `block`, of at most `rows` each.
void add_blocks(WeightBlock block, std::size_t rows, std::vector<WeightBlock>& blocks) {
  const std::size_t end = block.end;
  for (; block.begin < end; block.begin += rows) {
    block.end = std::min(block.begin + rows, end);
    blocks.push_back(block);
  }
}

std::vector<WeightBlock> blocks_of(const LookupNetwork& network) {
  using Kind = WeightBlock::Kind;
  const Features& features = *network.features();
  std::vector<WeightBlock> blocks;
  for (std::size_t depth = 0; depth < network.layers().size(); ++depth) {
    add_blocks({Kind::inputs, depth, 0, network.layers()[depth].inputs, layer_rate, usual_decay},
               inputs_a_block, blocks);
    blocks.push_back({Kind::biases, depth, 0, 1, bias_rate, 0});
  }
  add_blocks({Kind::outputs, 0, 0, network.shape().outputs, layer_rate, usual_decay}, widest_lanes,
             blocks);
  for (std::size_t feature = 0; feature < features.positions(); ++feature) {
    const std::size_t first = network.first_row(feature);
    if (feature < features.curves.size()) {
      const std::size_t knots = features.curves[feature].knots.size();
      blocks.push_back({Kind::curve, feature, first, first + knots, 1, curve_decay});
    } else {
      blocks.push_back({Kind::labels, feature, 0, 0, 1, usual_decay});
    }
  }
  const std::size_t first_term = network.first_row(features.positions());
  add_blocks({Kind::terms, 0, first_term, network.table().count, 1, usual_decay},
             ceil_div(features.terms.size(), term_blocks), blocks);
  return blocks;
}

std::size_t block_scratch_size(const LookupNetwork& network) {
  std::size_t size = 0;
  for (const RowLayer& layer : network.layers())
    size = std::max(size, inputs_a_block * layer.width);
  for (const Curve& curve : network.features()->curves) {
    size = std::max(size, (curve.rows() + 1) * (network.table().width + grouped_rows));
  }
  return size;
}

void transpose_layers(const LookupNetwork& network, const LookupWeights& weights,
                      LookupWeights& transposed) {
  for (const RowLayer& layer : network.layers()) {
    const std::size_t input_width = round_up(layer.inputs, widest_lanes);
    for (std::size_t input = 0; input < layer.inputs; ++input) {
      for (std::size_t unit = 0; unit < layer.units; ++unit) {
        transposed[layer.transposed + unit * input_width + input] =
            weights[layer.offset + input * layer.width + unit];
      }
    }
  }
}

/// Calls `body` for 0 to count - 1 without denormal numbers, as tasks or in a plain loop.
template <class Body>
void run_kernels(std::size_t count, bool as_tasks, const Body& body) {
  if (as_tasks) {
    parallel_for(count, [&](std::size_t i) {
      const FlushDenormals flush;
      body(i);
    });
    return;
  }
  const FlushDenormals flush;
  for (std::size_t i = 0; i < count; ++i) body(i);
}

}  // namespace

LookupWeights first_weights(const LookupProblem& problem, std::uint64_t key) {
  const LookupNetwork& network = problem.network;
  LookupWeights weights(network.weight_count());
  Random random(key);
  draw_table(problem, random, weights);
  for (const RowLayer& layer : network.layers()) {
    const double deviation = first_input_deviation /
                             std::sqrt(static_cast<double>(std::max<std::size_t>(layer.inputs, 1)));
    draw_rows(LookupNetwork::input_weights(layer), deviation, random, weights);
    draw_rows(LookupNetwork::biases(layer), first_bias_deviation, random, weights);
  }
  const WeightRows outputs = network.output_weights();
  draw_rows(outputs, first_output_deviation / std::sqrt(static_cast<double>(outputs.units)), random,
            weights);
  if (network.shape().outputs > 1) set_class_biases(problem, weights);
  return weights;
}

AdamDescent::AdamDescent(const LookupProblem& problem, LookupWeights start,
                         std::size_t largest_batch, const Kernels& kernels)
    : problem_(problem),
      kernels_(&kernels),
      blocks_(blocks_of(problem.network)),
      relevance_(problem.network, problem.guides),
      weights_(std::move(start)),
      transposed_(problem.network.transposed_count() + 1),  // never null
      means_(weights_.size()),
      squares_(weights_.size()),
      table_gradient_(problem.network.table().count * problem.network.table().width),
      touched_(problem.network.table().count),
      memory_(problem.network, largest_batch),
      shard_losses_(ceil_div(largest_batch, rows_a_shard)) {
  block_scratch_.reserve(block_scratch_size(problem.network));
  transpose_layers(problem.network, weights_, transposed_);
  keep_monotone();
}

void AdamDescent::keep_monotone() {
  if (problem_.directions.empty()) return;
  make_monotone(problem_.network, problem_.directions, weights_);
  transpose_layers(problem_.network, weights_, transposed_);
}

double AdamDescent::step(std::span<const std::uint32_t> batch, const StepSettings& settings) {
  const MiniBatch rows = memory_.holding(batch);
  const double loss = propagate(rows, settings);
  update(rows, settings);
  keep_monotone();
  return loss;
}

double AdamDescent::propagate(const MiniBatch& batch, const StepSettings& settings) {
  const LookupPass whole{.topology = problem_.network.topology(),
                         .examples = problem_.examples.view(),
                         .batch = batch,
                         .weights = weights_.data(),
                         .transposed = transposed_.data(),
                         .dropout = static_cast<float>(settings.dropout),
                         .dropout_key = settings.dropout_key};
  const auto losses = std::span(shard_losses_).first(ceil_div(batch.size, rows_a_shard));
  run_kernels(losses.size(), settings.as_tasks, [&](std::size_t shard) {
    LookupPass pass = whole;
    pass.begin = shard * rows_a_shard;
    pass.end = std::min(pass.begin + rows_a_shard, batch.size);
    losses[shard] = kernels_->lookup_pass(pass);
  });
  return std::accumulate(losses.begin(), losses.end(), 0.0);
}

void AdamDescent::update(const MiniBatch& batch, const StepSettings& settings) {
  mean_bias_ *= adam_beta1;
  square_bias_ *= adam_beta2;
  const double correction = std::sqrt(1 - square_bias_) / (1 - mean_bias_);
  const LookupStep step{.topology = problem_.network.topology(),
                        .examples = problem_.examples.view(),
                        .batch = batch,
                        .guide = {relevance_.row_rates().data(), problem_.guides.lines.data(),
                                  problem_.guides.upper_shares.data()},
                        .weights = weights_.data(),
                        .transposed = transposed_.data(),
                        .means = means_.data(),
                        .squares = squares_.data(),
                        .table_gradient = table_gradient_.data(),
                        .touched = touched_.data(),
                        .rate = static_cast<float>(settings.rate * correction),
                        .shrinkage = static_cast<float>(settings.rate * settings.weight_decay),
                        .mean_gain = static_cast<float>(1 - adam_beta1),
                        .square_gain = static_cast<float>(1 - adam_beta2)};
  run_kernels(blocks_.size(), settings.as_tasks, [&](std::size_t block) {
    kernels_->lookup_step(step, blocks_[block], block_scratch_.own());
  });
}

}  // namespace lasius::detail
