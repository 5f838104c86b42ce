#pragma once

#include <span>
#include <string>

#include "console.hpp"
#include "lasius/evaluation.hpp"

// What `evaluate` prints.
namespace lasius::cli {

/// One method on one table.
struct Scored {
  std::string dataset;
  std::string method;
  std::vector<std::string> classes;  ///< Empty for regression.
  Report report;
};

Json to_json(const Scored& scored);

/// A table for each task, with a row for each result and for each dataset's baseline.
std::string to_text(std::span<const Scored> results);

}  // namespace lasius::cli
