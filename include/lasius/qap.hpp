#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lasius/error.hpp"
#include "lasius/graph.hpp"
#include "lasius/run.hpp"

// The quadratic assignment problem: give each item a place of its own.
namespace lasius {

/// The cost is the sum over items i and j of flows[i][j] x distances[place of i][place of j]. It is
/// exact for whole numbers, up to 2^53.
struct Qap {
  std::size_t size = 0;
  std::vector<double> flows{};      ///< size x size, row after row.
  std::vector<double> distances{};  ///< size x size, row after row.
  std::vector<Notice> notices{};
};

enum class AssignmentSearch {
  none,
  tabu,  ///< A descent by swaps, and then a short tabu search.
};

struct QapOptions {
  /// Unset: up to 64 ants with rank-based deposits and limits.
  std::optional<GraphMethod> method{};
  AssignmentSearch local_search = AssignmentSearch::tabu;
  /// An evaluation is one ant. With no other limit, the budget is about 3,000, or fewer from
  /// 100 items up.
  RunOptions run{};
  std::vector<int> start{};  ///< The first ant's assignment.
};

/// Reads QAPLIB's format. Throws Error naming the file and the line.
LASIUS_API Qap read_qaplib(const std::filesystem::path& path);

/// Throws OptionError unless `places` gives each item, from 0, a place of its own.
LASIUS_API double cost_of(const Qap& problem, std::span<const int> places);

/// The result's `best` is the place of each item. Throws OptionError for a bad problem or option.
LASIUS_API Result<std::vector<int>> minimize(const Qap& problem, const QapOptions& options = {});

}  // namespace lasius
