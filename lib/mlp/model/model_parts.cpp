#include "mlp/model/model_parts.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "mlp/network/row_blocks.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {
namespace {

/// Adds a member's outputs for one block to `sums`, which has them row after row.
void add_block_outputs(const Member& member, const RowBlocks& block, std::span<double> sums) {
  AlignedVector<float> scratch(member.network.scratch_size(block.stride()));
  kernels().pass(
      {member.network.topology(), block[0], member.weights.data(), nullptr, scratch.data()});
  const std::size_t width = member.network.outputs();
  for (std::size_t row = 0; row < block.rows(); ++row) {
    for (std::size_t k = 0; k < width; ++k)
      sums[row * width + k] += scratch[k * block.stride() + row];
  }
}

std::vector<double> summed_outputs(std::span<const Member> members, const Encoder& encoder,
                                   Rows rows) {
  const Encoding& encoding = encoder.encoding();
  const std::size_t width = encoding.outputs();
  std::vector<double> sums(rows.size() * width);
  if (members.empty()) return sums;
  const auto add_block = [&](std::size_t begin, std::size_t end) {
    const RowBlocks block(encoder, encoding.scales.size(), rows.subspan(begin, end - begin));
    for (const Member& member : members) {
      add_block_outputs(member, block, std::span(sums).subspan(begin * width));
    }
  };
  parallel_ranges(rows.size(), RowBlocks::most_rows, HUGE_VAL, add_block);
  return sums;
}

std::vector<double> unscaled_means(std::vector<double> sums, double votes,
                                   const TargetScale& scale) {
  for (double& sum : sums) sum = scale.decoded(sum, votes);
  return sums;
}

/// Neighbours share theirs, and each is listed once.
std::vector<const Treatment*> treatments_of(std::span<const LookupMember> lookups) {
  std::vector<const Treatment*> treatments;
  for (const LookupMember& lookup : lookups) {
    const Treatment* own = lookup.network.treatment().get();
    if (treatments.empty() || treatments.back() != own) treatments.push_back(own);
  }
  return treatments;
}

void mark_unused_inputs(ModelParts& parts) {
  std::vector<Column>& inputs = parts.encoding.inputs;
  std::span<const Scale> scales = parts.encoding.scales;
  const auto is_silent = [](const Scale& scale) { return scale.factor == 0; };
  for (Column& input : inputs) {
    const std::size_t width = parts.members.empty() ? 0 : encoded_width(input);
    input.unused = std::ranges::all_of(scales.first(width), is_silent);
    scales = scales.subspan(width);
  }
  for (const Treatment* treatment : treatments_of(parts.lookups)) {
    const std::vector<ColumnUse> uses = treatment->uses(inputs.size());
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      if (uses[input] != ColumnUse::unused) inputs[input].unused = false;
    }
  }
  for (const Trend& trend : parts.adjustment.trends) {
    if (!trend.is_flat()) inputs[trend.input].unused = false;
  }
}

}  // namespace

std::vector<double> mean_outputs(std::span<const Member> members, const Encoder& encoder,
                                 Rows rows) {
  return unscaled_means(summed_outputs(members, encoder, rows), static_cast<double>(members.size()),
                        encoder.encoding().target_scale);
}

std::vector<double> ModelParts::outputs(const Encoder& encoder, Rows rows) const {
  std::vector<double> sums = summed_outputs(members, encoder, rows);
  if (!lookups.empty()) add_outputs(lookups, encoder.cells(), rows, sums);
  std::vector<double> answers = unscaled_means(std::move(sums), votes(), encoding.target_scale);
  const std::size_t width = encoding.outputs();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    adjustment.rescale(std::span(answers).subspan(i * width, width));
    if (adjustment.trends.empty()) continue;
    answers[i] = with_rise(answers[i], adjustment.rise_of(encoder.cells(), rows[i], answers[i]),
                           encoding.target_scale.is_logarithmic());
  }
  return answers;
}

double ModelParts::votes() const {
  auto total = static_cast<double>(members.size());
  for (const LookupMember& lookup : lookups) total += lookup.votes;
  return total;
}

void ModelParts::count_replaced(const Encoder& encoder, Rows rows, CellTally& tally) const {
  const FollowedNumbers is_followed = [&](std::size_t input, double number) {
    return adjustment.follows(input, number);
  };
  encoder.count_replaced(rows, is_followed, tally);
  if (!members.empty()) return;  // their limits are about those of the look-ups
  count_far_numbers(treatments_of(lookups), encoder.cells(), rows, is_followed, tally);
}

std::size_t ModelParts::weights() const {
  std::size_t count = 0;
  for (const Member& member : members) count += member.weights.size();
  for (const LookupMember& lookup : lookups) count += lookup.network.trained_weights();
  for (const Treatment* treatment : treatments_of(lookups)) count += treatment->statistics();
  return count;
}

std::vector<std::string> ModelParts::unused_columns() const {
  std::vector<std::string> names;
  for (const Column& input : encoding.inputs) {
    if (input.unused) names.push_back(input.name);
  }
  return names;
}

Model ModelParts::to_model() && {
  mark_unused_inputs(*this);
  if (members.empty()) {
    const std::vector<std::size_t>& hidden = lookups.front().network.shape().hidden;
    layers = {0};
    for (const Column& input : encoding.inputs) layers.front() += encoded_width(input);
    layers.insert(layers.end(), hidden.begin(), hidden.end());
    layers.push_back(encoding.outputs());
  } else {
    layers = members.front().network.widths();
  }
  return Model(std::make_shared<const ModelParts>(std::move(*this)));
}

}  // namespace lasius::detail
