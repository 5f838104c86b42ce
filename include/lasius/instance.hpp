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

enum class InstanceFormat { tsplib, qaplib, points, matrix };

/// Reads TSPLIB, QAPLIB, or a table of points or of costs. Unless `format` is given, the content
/// tells them apart. Throws Error naming the file and the line.
LASIUS_API Instance read_instance(const std::filesystem::path& path,
                                  std::optional<InstanceFormat> format = {},
                                  const Dialect& dialect = {});

}  // namespace lasius
