#include "learners/design/column_profiles.hpp"

#include "core/parallel.hpp"
#include "learners/design/straightness.hpp"
#include "learners/lookup/value_labels.hpp"

namespace lasius::detail {

std::vector<ColumnProfile> profile_columns(const DesignTask& task, const Candidate& usual,
                                           std::span<const double> trails) {
  constexpr double even_share = 0.01;  // of the importance, so that no column is worthless
  using Kind = ColumnProfile::Kind;
  const std::vector<Column>& inputs = task.plan.schema.inputs;
  const TrainingRows& training = task.folded.training();
  const std::vector<std::vector<float>> targets = training.statistic_targets();
  std::vector<ColumnProfile> profiles(inputs.size());
  parallel_for(inputs.size(), [&](std::size_t input) {
    ColumnProfile& profile = profiles[input];
    profile.usual = usual.design.columns[input];
    if (profile.usual == ColumnUse::unused) return;
    profile.importance = even_share / static_cast<double>(inputs.size());
    if (!trails.empty()) profile.importance += trails[input];
    if (profile.usual == ColumnUse::line) {
      profile.kind = Kind::sparse;
    } else if (inputs[input].type == ColumnType::categorical) {
      profile.kind = Kind::labels;
      profile.distinct = inputs[input].labels.size();
      profile.curves = 1 + targets.size();
    } else {
      const std::vector<double> cells = training.cells_of(input);
      const RepeatedValues repeated = repeated_values(cells, targets.front());
      profile.straightness = straightness_of(input, cells, targets);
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

}  // namespace lasius::detail
