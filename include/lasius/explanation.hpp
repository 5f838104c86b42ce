#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "lasius/dataset.hpp"
#include "lasius/mlp.hpp"

// What a model's answers depend on. docs/judging.md is the guide.
namespace lasius {

struct ExplainOptions {
  std::uint64_t seed = 0;
  std::size_t threads = 0;  ///< At most this many; 0 for all cores.
  std::size_t repeats = 5;  ///< How often each column is shuffled, from 2 to 1,000.
  /// A longer table is sampled. Unset: 10,000, or fewer where the model has many inputs.
  std::optional<std::size_t> rows{};
  /// Any thread may request a stop. The call then returns no columns, and a notice.
  std::stop_token cancel{};
};

/// What one input does in a model.
struct ColumnEffect {
  std::size_t input = 0;  ///< An index into `Model::inputs`.
  double importance = 0;  ///< The mean rise in the error when the column's cells are shuffled.
  double spread = 0;      ///< The standard deviation of that rise over the shuffles.
  /// Rising quantiles of the column's numbers, or the indices of its commonest labels. Empty if the
  /// model does not use the column.
  std::vector<double> values{};
  /// The partial dependence: for each of `values`, the mean prediction if all rows had that value.
  /// A prediction is a probability for each class, or one number.
  std::vector<std::vector<double>> effects{};
};

struct Explanation {
  double error = 0;      ///< With no column shuffled: the log loss, or a regression's RMSE.
  std::size_t rows = 0;  ///< The number of rows used.
  std::vector<ColumnEffect> columns{};  ///< One for each input, the most important first.
  std::vector<Notice> notices{};
};

/// Takes rows with a target, and at best ones that the model was not trained on. Throws as `score`
/// does, and Error if the model has more than 2,000 inputs.
LASIUS_API Explanation explain(const Model& model, const Dataset& data,
                               const ExplainOptions& options = {});

/// For each input, its share of the absolute contributions on the model's own background. The
/// shares are all 0 for a constant model. Throws Error for a model of release 0.2.0 or earlier.
LASIUS_API std::vector<double> importances(const Model& model, std::size_t threads = 0);

}  // namespace lasius
