#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "learners/design/weight_budget.hpp"

namespace lasius::detail {

/// Two columns of labels that an ant may cross.
struct CrossOption {
  std::array<std::size_t, 2> inputs;
  std::size_t pairs;
  bool is_usual;
};

/// The designs that a search chooses among.
struct DesignSpace {
  /// The arguments are those of `profile_columns`. Call it inside Workers::run.
  DesignSpace(const DesignTask& task, const Candidate& first, std::span<const double> trails);

  /// Roughly, the time of one of the design's epochs beside the default's.
  [[nodiscard]] double epoch_time_of(const Design& design) const;

  Design usual;
  std::size_t usual_table_rows;
  std::size_t outputs;
  std::size_t batch;
  std::vector<ColumnProfile> columns;
  std::vector<std::size_t> inputs;  ///< Those that can be used, the most important first.
  std::vector<std::size_t> idle;    ///< Those of them that the trees hardly gained from, ascending.
  TablePart essential;
  std::vector<CrossOption> crosses;

  // What the user has fixed.
  std::vector<std::size_t> hidden;
  std::optional<Activation> activation;
  Adam adam;
};

}  // namespace lasius::detail
