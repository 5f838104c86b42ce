#include "learners/adjustment/stray_targets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "data/known_target.hpp"
#include "data/scaling.hpp"
#include "data/text/strings.hpp"
#include "data/text/wording.hpp"

namespace lasius::detail {

StrayTargets::StrayTargets(const Dataset& data, Rows rows, std::optional<Loss> loss) : held(data) {
  constexpr std::size_t most_strays = 3;
  if (data.task() != Task::regression || loss.value_or(Loss::squared) != Loss::squared) return;
  const RowWeights weights(data);
  const std::vector<double>& targets = data.target().values;
  const Scale bulk = fit_limits(known_values(data.target(), rows, weights), Clipping::outliers);
  const auto is_far = [&](std::size_t row) { return bulk.clips(targets[row]); };
  const auto far = static_cast<std::size_t>(std::ranges::count_if(rows, is_far));
  if (far == 0 || far > most_strays) return;

  count = far;
  const double total = total_weight(weights, rows);
  Column target = data.target();
  for (const std::size_t row : rows) {
    target.values[row] = std::clamp(targets[row], bulk.lowest, bulk.highest);
    excess += weights[row] / total * (targets[row] - target.values[row]);
  }
  held = with_target(data, std::move(target));
}

Notice StrayTargets::notice() const {
  const std::string& name = held.target().name;
  return {.code = "far-targets",
          .text = fmt::format(
              "column {} has {} far outside the rest, which add{} {:.3g} to its mean",
              in_quotes(name), amount_of(count, "value"), count == 1 ? "s" : "", excess),
          .column = name,
          .count = count,
          .remedies = {{"loss", "absolute", "predicts the median instead"}}};
}

}  // namespace lasius::detail
