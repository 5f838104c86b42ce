#include "data/formats/decimal_guess.hpp"

#include <vector>

#include "data/text/numbers.hpp"

namespace lasius::detail {
namespace {

/// Counting stops here, since it is slow to parse a cell with the wrong sign.
constexpr std::size_t enough_decimal_votes = 100;

struct DecimalVotes {
  std::size_t point = 0;             ///< Cells that are numbers only with a decimal point.
  std::size_t comma = 0;             ///< Cells that are numbers only with a decimal comma.
  std::size_t ambiguous_commas = 0;  ///< Such as 1,234, which is a number with either sign.
  std::size_t ambiguous_points = 0;  ///< Such as 1.234.

  [[nodiscard]] std::size_t decisive() const { return point + comma; }

  void count(std::string_view cell) {
    if (cell.find_first_of(".,") == std::string_view::npos) return;
    const bool by_point = parse_formatted(cell, '.').has_value();
    const bool by_comma = parse_formatted(cell, ',').has_value();
    if (by_point && by_comma) {
      const bool has_comma = cell.find(',') != std::string_view::npos;
      ++(has_comma ? ambiguous_commas : ambiguous_points);
    } else if (by_point) {
      ++point;
    } else if (by_comma) {
      ++comma;
    }
  }
};

DecimalVotes decimal_votes_of(TextRows rows, std::size_t column) {
  DecimalVotes votes;
  for (const std::string_view cell : filled_cells(rows, column)) {
    if (votes.decisive() >= enough_decimal_votes) break;
    votes.count(cell);
  }
  return votes;
}

}  // namespace

void guess_decimal_signs(TextRows rows, const Dialect& dialect, std::span<SourceColumn> columns) {
  std::vector<DecimalVotes> column_votes;
  DecimalVotes table_votes;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const DecimalVotes& votes = column_votes.emplace_back(decimal_votes_of(rows, c));
    if (columns[c].type != ColumnType::numeric) continue;
    table_votes.point += votes.point;
    table_votes.comma += votes.comma;
  }

  for (std::size_t c = 0; c < columns.size(); ++c) {
    const DecimalVotes& own = column_votes[c];
    const DecimalVotes& deciding = own.decisive() > 0 ? own : table_votes;
    const char majority = deciding.comma > deciding.point ? ',' : '.';
    columns[c].decimal = dialect.decimal.value_or(majority);

    const bool undecided = !dialect.decimal && deciding.decisive() == 0;
    columns[c].decimal_in_doubt = undecided && own.ambiguous_commas > 0;
    // Semicolons between cells go with decimal commas, and so with points between thousands.
    columns[c].point_in_doubt = undecided && own.ambiguous_points > 0 && dialect.separator == ';';
  }
}

}  // namespace lasius::detail
