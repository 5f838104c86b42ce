#include "data/cell_notices.hpp"

#include <fmt/core.h>

#include <span>
#include <utility>

#include "data/text/strings.hpp"
#include "data/text/wording.hpp"

namespace lasius::detail {
namespace {

/// Keeps the notices of a few columns, and sums up the others in one that says their cells have
/// this `problem`.
std::vector<Notice> abridged(std::vector<Notice> notices, std::string_view problem) {
  constexpr std::size_t most_column_notices = 5;
  if (notices.size() <= most_column_notices + 1) return notices;
  Notice rest{.code = notices.front().code};
  for (const Notice& notice : std::span(notices).subspan(most_column_notices))
    rest.count += notice.count;
  rest.text = fmt::format("in {} more columns, {} cells {}", notices.size() - most_column_notices,
                          rest.count, problem);
  notices.resize(most_column_notices);
  notices.push_back(std::move(rest));
  return notices;
}

Notice unknown_labels_notice(const std::string& column, std::string_view example,
                             std::size_t count) {
  return {.code = "unknown-labels",
          .text = fmt::format("column {}: {} row{} a label that the model does not know, such as "
                              "{}, which counts as a missing value",
                              in_quotes(column), count, count == 1 ? " has" : "s have",
                              in_quotes(example)),
          .column = column,
          .count = count};
}

Notice clipping_notice(const Column& column, double lowest, double highest, std::size_t count) {
  const std::string cells = amount_of(count, column.is_time() ? "time" : "number");
  const std::string outcome = column.is_time()
                                  ? "the trend goes no further for them"
                                  : fmt::format("held within {:.6g} to {:.6g}", lowest, highest);
  return {.code = "clipped-values",
          .text = fmt::format("column {}: {} {} far outside the usual values, and {}",
                              in_quotes(column.name), cells, count == 1 ? "is" : "are", outcome),
          .column = column.name,
          .count = count};
}

}  // namespace

void CellTally::add_unknown(std::size_t input, std::string_view label) {
  Unknown& unknown = unknown_[input];
  if (unknown.count++ == 0) unknown.example = label;
}

void CellTally::add_clipped(std::size_t input, const Clipped& cells) {
  if (cells.count == 0) return;
  const auto [entry, is_new] = clipped_.try_emplace(input, cells);
  if (!is_new) entry->second.count += cells.count;
}

std::vector<Notice> CellTally::notices(std::span<const Column> inputs) const {
  std::vector<Notice> of_labels;
  of_labels.reserve(unknown_.size());
  for (const auto& [input, cells] : unknown_) {
    of_labels.push_back(unknown_labels_notice(inputs[input].name, cells.example, cells.count));
  }
  std::vector<Notice> of_numbers;
  of_numbers.reserve(clipped_.size());
  for (const auto& [input, cells] : clipped_) {
    of_numbers.push_back(clipping_notice(inputs[input], cells.lowest, cells.highest, cells.count));
  }
  std::vector<Notice> all = abridged(std::move(of_labels), "have unknown labels");
  for (Notice& notice : abridged(std::move(of_numbers), "are held within limits"))
    all.push_back(std::move(notice));
  return all;
}

}  // namespace lasius::detail
