#pragma once

#include <filesystem>
#include <optional>
#include <variant>

#include "lasius/dataset.hpp"
#include "lasius/error.hpp"
#include "lasius/qap.hpp"
#include "lasius/tsp.hpp"

// A built-in problem from a file of any format. docs/formats.md describes them.
namespace lasius {

using Instance = std::variant<Tsp, Qap>;

enum class InstanceFormat {
  tsplib,
  qaplib,
  points,    ///< Columns that are not named as coordinates are flat ones.
  matrix,    ///< Zeros are costs, even if they fill one half.
  degrees,   ///< Two columns that are not named as coordinates are the latitude and the longitude.
  triangle,  ///< A matrix in which one half, of gaps or of zeros, stands for the other's mirror.
};

struct InstanceOptions {
  /// Reads a file whose demands, capacities, time windows or the like a tour may break. Each of
  /// those then gets a notice.
  bool distance_only = false;
};

/// Reads TSPLIB, QAPLIB, or a table of points or of costs. Unless `format` is given, the content
/// tells them apart. Throws Error naming the file and the line, also if the file asks for more
/// than a tour by distance.
LASIUS_API Instance read_instance(const std::filesystem::path& path,
                                  std::optional<InstanceFormat> format = {},
                                  const Dialect& dialect = {}, const InstanceOptions& options = {});

}  // namespace lasius
