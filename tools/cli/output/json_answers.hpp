#pragma once

#include <nlohmann/json.hpp>
#include <vector>

#include "lasius/shipping.hpp"
#include "output/console.hpp"
#include "output/prediction_csv.hpp"

namespace lasius::cli {

/// Collects the parts of a file for one JSON object.
class JsonAnswers {
 public:
  /// The layout must outlive it.
  explicit JsonAnswers(const PredictionCsv& layout) : layout_(layout) {}

  void add(const PredictedPart& part);
  void add_to(Json& json) const;

 private:
  const PredictionCsv& layout_;
  Json lists_ = Json::object();
  std::vector<WrittenColumn> kept_;
};

}  // namespace lasius::cli
