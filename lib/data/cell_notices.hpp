#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lasius/dataset.hpp"

// Notices of cells that a model does not take as they are.
namespace lasius::detail {

/// Counts such cells by input, over one table or over all parts of a long file.
class CellTally {
 public:
  struct Clipped {
    double lowest = 0;
    double highest = 0;
    std::size_t count = 0;
  };

  void add_unknown(std::size_t input, std::string_view label);
  void add_clipped(std::size_t input, const Clipped& cells);

  [[nodiscard]] std::vector<Notice> notices(std::span<const Column> inputs) const;

 private:
  struct Unknown {
    std::string example;
    std::size_t count = 0;
  };

  std::map<std::size_t, Unknown> unknown_;
  std::map<std::size_t, Clipped> clipped_;
};

}  // namespace lasius::detail
