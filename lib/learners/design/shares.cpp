// Greedy ensemble selection (Caruana and others, 2004). Two things keep it from fitting the
// held-out rows. It runs on several parts of them, and the shares are averaged, so a design that
// only luck favours wins few of them. And a small share is dropped.
#include "learners/design/shares.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t votes_a_part = 6;
constexpr double least_share = 0.1;

HeldOut mixed_on(std::span<const FoldOutputs> designs, std::span<const double> votes,
                 std::span<const std::size_t> folds) {
  const double total = std::accumulate(votes.begin(), votes.end(), 0.0);
  HeldOut mixed;
  for (const std::size_t fold : folds) {
    std::vector<double> outputs(designs.front()[fold].outputs.size());
    for (std::size_t d = 0; d < designs.size(); ++d) {
      if (votes[d] == 0) continue;
      const std::vector<double>& own = designs[d][fold].outputs;
      for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] += votes[d] / total * own[i];
    }
    mixed.add(designs.front()[fold].rows, outputs);
  }
  return mixed;
}

/// Each vote goes to the design that then gives the least error.
std::vector<double> greedy_votes(const DesignTask& task, std::span<const FoldOutputs> designs,
                                 std::span<const std::size_t> folds) {
  std::vector<double> votes(designs.size());
  std::vector<double> errors(designs.size());
  for (std::size_t cast = 0; cast < votes_a_part; ++cast) {
    for (std::size_t d = 0; d < designs.size(); ++d) {
      ++votes[d];
      errors[d] = task.error_of(mixed_on(designs, votes, folds));
      --votes[d];
    }
    ++votes[static_cast<std::size_t>(std::ranges::min_element(errors) - errors.begin())];
  }
  return votes;
}

void scale_to_sum_one(std::vector<double>& shares) {
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
}

}  // namespace

FoldOutputs fold_outputs(const DesignTask& task, const Candidate& candidate) {
  FoldOutputs outputs(task.folds());
  parallel_for(task.folds(), [&](std::size_t fold) {
    candidate.setup->add_outputs(candidate.networks.at(fold).weights,
                                 task.folded.split_of(fold).held_out, outputs[fold]);
  });
  return outputs;
}

HeldOut mixed_outputs(std::span<const FoldOutputs> designs, std::span<const double> shares) {
  std::vector<std::size_t> folds(designs.front().size());
  std::iota(folds.begin(), folds.end(), 0);
  return mixed_on(designs, shares, folds);
}

std::vector<double> blend_shares(const DesignTask& task, std::span<const FoldOutputs> designs) {
  if (designs.size() == 1) return {1};
  // A part is half of the folds, from each fold on.
  const std::size_t folds = designs.front().size();
  std::vector<std::vector<double>> votes(folds);
  parallel_for(folds, [&](std::size_t first) {
    std::vector<std::size_t> part(ceil_div(folds, std::size_t{2}));
    for (std::size_t i = 0; i < part.size(); ++i) part[i] = (first + i) % folds;
    votes[first] = greedy_votes(task, designs, part);
  });

  std::vector<double> shares(designs.size());
  for (const std::vector<double>& own : votes) {
    for (std::size_t d = 0; d < shares.size(); ++d) shares[d] += own[d];
  }
  scale_to_sum_one(shares);
  for (double& share : shares) share = share < least_share ? 0 : share;
  scale_to_sum_one(shares);
  return shares;
}

}  // namespace lasius::detail
