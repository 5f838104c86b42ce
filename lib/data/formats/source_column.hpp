#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/formats/column_fitness.hpp"
#include "data/text/times.hpp"
#include "lasius/dataset.hpp"

namespace lasius::detail {

/// A column with no more distinct values than this, all whole, may hold labels such as grades.
/// A higher limit would take more counts and ages for labels.
inline constexpr std::size_t most_numbers_as_labels = 20;

/// A column's decimal sign, and the evidence for it.
struct DecimalSign {
  char sign = '.';
  bool is_open = false;   ///< No cell has shown the sign yet, and nobody has given it.
  bool is_shown = false;  ///< The column's own cells have shown it.
};

/// How sure a column's type is, after the first rows of its file.
struct TypeGuess {
  bool is_open = false;               ///< Neither the format nor the user gave the type.
  bool may_turn_categorical = false;  ///< Numeric only because no word has come yet.
  bool may_be_codes = false;          ///< Numeric only because no leading zero has come yet.
  std::optional<Notice> doubt{};      ///< Why the column cannot be used with this type.
};

/// How to read a column of a file: its type as declared or guessed, without values. One that has
/// labels may hold no others. Its notation begins as a model's, if it is read for one.
struct SourceColumn : Column {
  TypeGuess guess{};
  Fitness fitness{};

  char separator = ',';  ///< The separator of its file.
  DecimalSign decimal{};
  std::optional<DateOrder> given_order{};  ///< By the user or the format. No date overrules it.
  /// Set if its cells spell times. They are read as such only if `reads_times`.
  std::optional<TimeForm> time_form{};

  bool is_target = false;
  bool blank = false;        ///< It has no cell in the first rows.
  bool only_orders = false;  ///< It is read as numbers or times, but is no input.
  bool verbatim = false;     ///< Words such as NA are labels in it, unless they are listed as gaps.
  std::vector<std::string> gap_like_labels{};  ///< Words that are labels even if not `verbatim`.
  /// It has only plain numbers, and is 0 in most rows: see `TableSource::named_columns`.
  bool is_sparse = false;

  [[nodiscard]] bool reads_times() const { return is_time() || notation.is_duration; }

  /// Gives it a type that is no longer a guess.
  void settle(ColumnType settled) {
    type = settled;
    guess = {};
    fitness.accept();
  }

  /// Has it read as the times that it spells. Whether they are durations may show only later.
  void settle_as_times() {
    settle(ColumnType::time);
    guess.is_open = true;
  }

  /// Has it read as a model's column was.
  void settle_as(const Column& wanted);
};

}  // namespace lasius::detail
