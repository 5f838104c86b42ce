#include "learners/design/column_profiles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/parallel.hpp"
#include "core/time_shares.hpp"
#include "learners/design/importances.hpp"
#include "learners/design/marginal_effects.hpp"
#include "learners/lookup/value_labels.hpp"

namespace lasius::detail {
namespace {

/// A column is suspect if it may carry no signal. At most this share of the others carry none.
constexpr double false_discovery_rate = 0.1;
/// Columns that stand in for each other lose little when one is shuffled, so what a column explains
/// alone counts too, with this weight.
constexpr double marginal_weight = 0.1;

double upper_tail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

/// Each column's kind and size, read from the default design's features.
std::vector<ColumnProfile> outline_columns(const DesignTask& task, const Candidate& usual) {
  using Kind = ColumnProfile::Kind;
  const std::vector<Column>& inputs = task.plan.schema.inputs;
  const TrainingRows& training = task.folded.training();
  const std::vector<std::vector<float>> targets = training.statistic_targets();
  std::vector<ColumnProfile> profiles(inputs.size());
  parallel_for(inputs.size(), [&](std::size_t input) {
    ColumnProfile& profile = profiles[input];
    profile.usual = usual.design.columns[input];
    if (profile.usual == ColumnUse::unused) return;
    if (profile.usual == ColumnUse::line) {
      profile.kind = Kind::sparse;
    } else if (inputs[input].type == ColumnType::categorical) {
      profile.kind = Kind::labels;
      profile.distinct = inputs[input].labels.size();
      profile.curves = 1 + targets.size();
    } else {
      const RepeatedValues repeated = repeated_values(training.cells_of(input), targets.front());
      profile.kind = inputs[input].is_time() ? Kind::time : Kind::number;
      profile.distinct = repeated.distinct;
      profile.roughness = repeated.roughness;
      if (!repeated.values.empty()) profile.label_rows = repeated.values.size() + 1;
    }
  });
  const Features& features = *usual.setup->network().features();
  for (const Curve& curve : features.curves) {
    if (curve.cycle) ++profiles[curve.input].curves;
  }
  for (const Embedding& embedding : features.embeddings) {
    profiles[embedding.input].label_rows = embedding.rows;
  }
  return profiles;
}

/// The procedure of Benjamini and Hochberg (1995).
void mark_suspects(std::vector<ColumnProfile>& profiles) {
  std::vector<double> p_values;
  for (const ColumnProfile& profile : profiles) {
    if (profile.usual != ColumnUse::unused) p_values.push_back(profile.p_value);
  }
  std::ranges::sort(p_values);
  double largest_passing = -1;
  for (std::size_t rank = 0; rank < p_values.size(); ++rank) {
    const double share = static_cast<double>(rank + 1) / static_cast<double>(p_values.size());
    if (p_values[rank] <= share * false_discovery_rate) largest_passing = p_values[rank];
  }
  for (ColumnProfile& profile : profiles) {
    profile.is_suspect = profile.usual != ColumnUse::unused && profile.p_value > largest_passing;
  }
}

void weigh_evidence(std::span<const MarginalEffect> effects,
                    std::span<const Importance> importances, std::vector<ColumnProfile>& profiles) {
  for (std::size_t input = 0; input < profiles.size(); ++input) {
    ColumnProfile& profile = profiles[input];
    profile.straightness = effects[input].straightness;
    profile.importance =
        std::max(importances[input].rise, 0.0) + marginal_weight * effects[input].explained;
    // Bonferroni's bound for the better of two tests.
    profile.p_value = 2 * upper_tail(std::max(effects[input].z, importances[input].z));
  }
  mark_suspects(profiles);
}

/// Many useless columns keep the default from learning the subtler uses of the others, which then
/// seem useless too. So they are judged again by networks that see only the likelier columns. Unset
/// if there is no such crowd, or no time.
std::optional<Candidate> guide_on_shortlist(const DesignTask& task, Design design,
                                            std::span<const ColumnProfile> profiles,
                                            const RunOptions& run) {
  constexpr double highest_p_value = 0.15;
  constexpr std::size_t smallest_crowd = 20;
  std::size_t crowd = 0;
  std::size_t shortlisted = 0;
  for (std::size_t input = 0; input < profiles.size(); ++input) {
    const ColumnProfile& column = profiles[input];
    if (column.usual == ColumnUse::unused || column.kind == ColumnProfile::Kind::sparse) continue;
    const bool stays = column.p_value <= highest_p_value;
    ++(stays ? shortlisted : crowd);
    if (!stays) design.columns[input] = ColumnUse::unused;
  }
  if (crowd < std::max(smallest_crowd, shortlisted) || shortlisted == 0 ||
      run.time_limit == Seconds(0))
    return std::nullopt;
  std::erase_if(design.crosses, [&](const auto& cross) {
    return design.columns[cross[0]] == ColumnUse::unused ||
           design.columns[cross[1]] == ColumnUse::unused;
  });

  Candidate guide{.design = design, .setup = std::make_unique<NetworkSetup>(task.folded, design)};
  std::vector<NetworkRecord> networks(task.folds());
  TimeShares time(run.time_limit, networks.size());
  parallel_for(networks.size(), [&](std::size_t fold) {
    RunOptions own = run;
    own.time_limit = time.take();
    networks[fold] = task.train_network(*guide.setup, design, fold, own, [] { return false; });
  });
  for (NetworkRecord& network : networks)
    guide.networks.emplace(guide.networks.size(), std::move(network));
  return guide;
}

}  // namespace

std::vector<ColumnProfile> profile_columns(const DesignTask& task, Candidate& usual,
                                           const RunOptions& run) {
  std::vector<ColumnProfile> profiles = outline_columns(task, usual);
  const std::vector<MarginalEffect> effects =
      marginal_effects(task.folded.training(), *usual.setup);
  weigh_evidence(effects, permutation_importances(task, usual), profiles);
  if (std::optional<Candidate> guide = guide_on_shortlist(task, usual.design, profiles, run)) {
    weigh_evidence(effects, permutation_importances(task, *guide), profiles);
  }
  return profiles;
}

}  // namespace lasius::detail
