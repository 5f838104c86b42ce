#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lasius/evaluation.hpp"
#include "lasius/internal/methods.hpp"
#include "options/split_flags.hpp"
#include "options/training_flags.hpp"

namespace lasius::cli {

/// What `evaluate` measures: every method on every table. One method on one table is a run, and
/// runs are numbered table by table. A run has a training for each split of its rows.
class Experiment {
 public:
  struct Flags {
    std::vector<std::string> paths;
    std::vector<NamedMethod> methods;  ///< Empty: the default one.
    SplitFlags splits;
    ReadOptions table;
    TrainingFlags training;
  };

  /// Reads the tables. Throws Error.
  explicit Experiment(Flags flags);

  [[nodiscard]] const Flags& flags() const { return flags_; }
  [[nodiscard]] const std::vector<Dataset>& tables() const { return tables_; }
  [[nodiscard]] const std::optional<Dataset>& test_table() const { return test_table_; }

  [[nodiscard]] std::size_t methods() const { return flags_.methods.size(); }
  [[nodiscard]] std::size_t runs() const { return tables_.size() * methods(); }

  [[nodiscard]] const std::string& path_of(std::size_t run) const {
    return flags_.paths[run / methods()];
  }
  [[nodiscard]] const Dataset& table_of(std::size_t run) const { return tables_[run / methods()]; }
  [[nodiscard]] const NamedMethod& method_of(std::size_t run) const {
    return flags_.methods[run % methods()];
  }
  [[nodiscard]] TrainOptions options_of(std::size_t run) const;

  /// The methods that are compared share one recipe, so that only the search differs.
  [[nodiscard]] Recipe shared_recipe() const;
  /// About each method that would use another recipe if it were alone.
  [[nodiscard]] std::vector<Notice> recipe_notices() const;

  /// Unless the splits are bootstrap samples, only the result's plain Report is filled in.
  [[nodiscard]] BootstrapReport score(std::size_t run, const TrainOptions& training) const;

 private:
  Flags flags_;
  std::vector<Dataset> tables_;
  std::optional<Dataset> test_table_;
};

}  // namespace lasius::cli
