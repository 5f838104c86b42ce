#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "learners/design/candidate.hpp"

namespace lasius::detail {

/// What is known of a column before any design is tried. It is the ants' heuristic.
struct ColumnProfile {
  enum class Kind { number, time, labels, sparse };

  Kind kind = Kind::number;
  ColumnUse usual = ColumnUse::unused;  ///< The default's use; `unused` if nothing can be learnt.
  std::size_t distinct = 0;    ///< Its labels, or its numbers; the largest value stands for many.
  std::size_t label_rows = 0;  ///< The rows of its embedding, if it is used as labels; else 0.
  std::size_t curves = 1;      ///< Several for a time or for a label's statistics.
  double roughness = 0;        ///< As in RepeatedValues.
  double straightness = 0;     ///< The share of its effect on the target that a line explains.
  double importance = 0;       ///< Its share of the trees' trails, and above 0.
};

/// One for each input. `usual` is the default design, with its setup, and `trails` are as in a
/// Prior. Call it inside Workers::run.
std::vector<ColumnProfile> profile_columns(const DesignTask& task, const Candidate& usual,
                                           std::span<const double> trails);

}  // namespace lasius::detail
