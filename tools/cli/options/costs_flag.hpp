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
  /// Reads the option in place of the library, which knows no files of costs.
  void take_over(Option& option);

  /// Empty unless the flag names a file.
  [[nodiscard]] std::string file() const;

  /// In the order of these classes; empty if the flag was not given.
  [[nodiscard]] Costs for_classes(const std::vector<std::string>& classes) const;

 private:
  std::optional<Value> given_;
};

}  // namespace lasius::cli
