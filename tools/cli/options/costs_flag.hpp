#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lasius/metrics.hpp"
#include "options/arguments.hpp"

namespace lasius::cli {

/// --costs, which is a matrix or a file with one.
class CostsFlag {
 public:
  /// The help begins with `purpose`.
  void declare(Arguments& arguments, const std::string& purpose);

  /// Empty unless the flag names a file.
  [[nodiscard]] std::string file() const;

  /// In the order of these classes; empty if the flag was not given.
  [[nodiscard]] Costs for_classes(const std::vector<std::string>& classes) const;

 private:
  std::optional<Value> given_;
};

}  // namespace lasius::cli
