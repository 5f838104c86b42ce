#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "lasius/instance.hpp"
#include "output/console.hpp"
#include "report/text_table.hpp"

// What `solve` prints and writes.
namespace lasius::cli {

/// One method's runs.
struct MethodRuns {
  std::string method;
  std::vector<Result<std::vector<int>>> runs{};

  [[nodiscard]] const Result<std::vector<int>>& best() const;
};

/// The earliest wins a tie.
const MethodRuns& best_of(std::span<const MethodRuns> all);

std::vector<TextRow> comparison_rows(std::span<const MethodRuns> all);
std::string describe(const Instance& instance);
Json to_json(const Instance& instance, std::span<const MethodRuns> all);
std::string to_text(const Instance& instance, std::span<const MethodRuns> all);

/// CSV if the name ends in .csv; otherwise TSPLIB's tour, a PATH laid out like it, or QAPLIB's
/// solution.
std::string solution_file(const Instance& instance, const Result<std::vector<int>>& result,
                          const std::filesystem::path& name);

}  // namespace lasius::cli
