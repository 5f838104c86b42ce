#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A log as lasius writes it. No cell of one has a comma or a line break.
namespace lasius::cli {

struct LogText {
  struct Row {
    std::size_t line = 0;
    std::vector<std::string> cells{};  ///< With the quotes that they are written in.
  };

  std::vector<std::string> names{};
  std::vector<Row> rows{};
  /// A last row that lacks cells, as after a crash or on a full disk. It is not among `rows`. The
  /// last cell is the time, so a row that has begun that one has its whole result.
  std::optional<Row> cut_row{};
  std::size_t whole_bytes = 0;  ///< The length of the text before that row.
};

/// Enough of a file for `starts_as_log`.
inline constexpr std::size_t longest_log_header = 1'000'000;

bool starts_as_log(std::string_view text);

/// The text must start as a log.
LogText split_log(std::string_view text);

/// Says which row was cut short, for a notice.
std::string describe_cut_row(const LogText::Row& row);

}  // namespace lasius::cli
