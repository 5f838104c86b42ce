#pragma once

#include <optional>
#include <string>

#include "lasius/mlp.hpp"
#include "options/arguments.hpp"
#include "options/costs_flag.hpp"

namespace lasius::cli {

/// The flags that `train` and `evaluate` share.
class TrainingFlags {
 public:
  void declare(Arguments& arguments);

  [[nodiscard]] std::uint64_t seed() const { return options_.solver.run.seed; }
  [[nodiscard]] std::optional<Recipe> recipe() const { return options_.recipe; }
  /// The file of --design-from; empty if there is none.
  [[nodiscard]] std::string design_source() const { return design_source_; }
  [[nodiscard]] std::string costs_file() const { return costs_.file(); }

  /// A loss for numbers, or an exposure, makes a regression even of a few small counts.
  [[nodiscard]] ReadOptions suited_to_loss(ReadOptions table) const;

  /// The options for one table, whose classes give the costs their order.
  [[nodiscard]] TrainOptions for_table(const Dataset& data) const;

 private:
  TrainOptions options_;
  CostsFlag costs_;
  std::string design_source_;
};

}  // namespace lasius::cli
