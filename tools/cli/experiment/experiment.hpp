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
  /// A file with several targets gives one for each.
  struct Table {
    std::string path;
    std::string name;
    Dataset data;
    std::optional<Dataset> test;
  };
  [[nodiscard]] const std::vector<Table>& tables() const { return tables_; }
  /// Those of reading each file, by its path.
  [[nodiscard]] const std::vector<std::pair<std::string, std::vector<Notice>>>& notices() const {
    return notices_;
  }

  [[nodiscard]] std::size_t methods() const { return flags_.methods.size(); }
  [[nodiscard]] std::size_t runs() const { return tables_.size() * methods(); }

  [[nodiscard]] const Table& table_of(std::size_t run) const { return tables_[run / methods()]; }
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
  std::vector<Table> tables_;
  std::vector<std::pair<std::string, std::vector<Notice>>> notices_;
};

}  // namespace lasius::cli
