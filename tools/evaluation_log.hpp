#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "descriptor.hpp"
#include "lasius/space.hpp"

namespace lasius::cli {

/// The numbers in a line, between spaces or commas. Empty if anything else is there.
std::vector<double> read_numbers(std::string_view line);

/// Every run of the user's command: in memory, so that no point runs twice, and in a CSV file that
/// grows by whole lines, so that a killed search loses none.
class EvaluationLog {
 public:
  struct Entry {
    std::size_t id = 0;
    std::vector<double> numbers{};  ///< The objective, then the constraints. Empty if it failed.
    bool finished = false;
    bool told = false;  ///< Whether the colony has counted it.
  };

  /// With `told`, the number of evaluations in a checkpoint, it goes on with the file that is
  /// there. Throws Error.
  EvaluationLog(Space space, const std::optional<std::string>& path,
                std::optional<std::size_t> told);

  /// A new entry has the lowest free id. Entries stay where they are.
  Entry& entry(std::span<const double> point);

  void finish(std::span<const double> point, std::vector<double> numbers, const std::string& status,
              double seconds);

  struct Run {
    std::vector<double> point;
    double value;
  };
  /// Those that gave a value.
  [[nodiscard]] std::vector<Run> runs() const;

 private:
  [[nodiscard]] std::string key(std::span<const double> point) const;
  /// Returns the length of the file's whole lines.
  std::size_t load(const std::string& header, std::size_t told);
  void append(std::string_view line);

  Space space_;
  std::string path_;
  Descriptor file_;
  std::map<std::string, Entry> entries_;
  std::set<std::size_t> loaded_ids_;
  std::size_t last_id_ = 0;
};

}  // namespace lasius::cli
