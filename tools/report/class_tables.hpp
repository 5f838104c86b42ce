#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lasius/mlp.hpp"
#include "report/json.hpp"
#include "report/text_table.hpp"

// The scores of each class.
namespace lasius {

inline constexpr std::size_t widest_class_name = 40;

struct ScoredClasses {
  std::span<const std::string> labels;
  std::span<const ClassScore> scores;
  std::optional<std::size_t> positive;  ///< As in Report.

  /// The indices of at most this many: the positive class, and then those of the least F1.
  [[nodiscard]] std::vector<std::size_t> most_telling(std::size_t most) const;
  /// A header row, and a row for each class; for more than `most` classes, the `most_telling`.
  [[nodiscard]] std::vector<TextRow> rows(std::size_t most) const;
  /// Says what those rows and the overall scores are of.
  [[nodiscard]] std::string caption(std::size_t most) const;

  /// Adds the keys `positive` and `per_class`.
  void add_to(Json& json) const;
};

/// The headings of a confusion matrix. Where the names would make it too wide, the rows are
/// numbered and the columns have only the numbers.
struct ConfusionHeadings {
  explicit ConfusionHeadings(std::span<const std::string> classes);

  std::vector<std::string> rows;
  std::vector<std::string> columns;
};

/// The class that was named in training, or else the last of two.
std::optional<std::size_t> positive_class_of(const Model& model);

}  // namespace lasius
