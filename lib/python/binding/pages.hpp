#pragma once

#include <string>
#include <vector>

#include "lasius/mlp.hpp"

// The command's reports, as HTML. `recipe` is how Python spells the estimator.
namespace lasius::python {

struct Html {
  std::string text;
  std::vector<Notice> notices{};
};

/// `trained` is of one of the table's targets.
std::string page_of_training(const Dataset& table, const TrainOptions& options,
                             const Trained& trained, const std::string& recipe);

/// The rows' reasons, and if they have a target, the scores and the effects too.
Html page_of_rows(const Model& model, const Dataset& data, const RunOptions& run,
                  const std::string& recipe);

}  // namespace lasius::python
