#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/text/times.hpp"
#include "lasius/dataset.hpp"

namespace lasius::detail {

/// A column with no more distinct values than this, all whole, may hold labels such as grades.
/// A higher limit would take more counts and ages for labels.
inline constexpr std::size_t most_numbers_as_labels = 20;

/// A column as declared or guessed, without values. One that has labels may hold no others. Its
/// notation begins as a model's, if it is read for one.
struct SourceColumn : Column {
  char separator = ',';  ///< That of its file.
  char decimal = '.';
  bool decimal_is_open = false;  ///< No cell has shown the sign yet, and nobody has given it.
  bool shows_decimal = false;    ///< Its own cells have.
  std::optional<DateOrder> given_order{};  ///< By the user or the format. No date overrules it.
  /// Set if its cells spell times. They are read as such only if `reads_times`.
  std::optional<TimeForm> time_form{};

  bool type_guessed = false;          ///< Neither the format nor the user gave its type.
  bool may_turn_categorical = false;  ///< Numeric only because no word has come yet.
  bool may_be_codes = false;          ///< Numeric only because no leading zero has come yet.
  bool blank = false;                 ///< It has no cell in the first rows.
  std::optional<Notice> doubt{};      ///< Why it cannot be used with the type that was guessed.

  std::string unfit{};       ///< Why it is no use for training, as in "an id"; empty if it is.
  bool counts_rows = false;  ///< It is unfit as a row number.
  bool filler = false;       ///< It is unfit as it has neither a name nor cells.
  /// Set if it is fit after all, where at most this share of the whole file's cells are distinct.
  std::optional<double> most_distinct_share{};

  bool only_orders = false;  ///< It is read as numbers or times, but is no input.
  bool verbatim = false;     ///< Words such as NA are labels in it, unless they are listed as gaps.
  std::vector<std::string> gap_like_labels{};  ///< The same, for these words alone.
  /// It has only plain numbers, and is 0 in most rows: see `TableSource::named_columns`.
  bool is_sparse = false;

  [[nodiscard]] bool reads_times() const { return is_time() || notation.is_duration; }

  /// Gives it a type that is no longer a guess.
  void settle(ColumnType settled) {
    type = settled;
    type_guessed = may_turn_categorical = may_be_codes = false;
    doubt.reset();
    unfit.clear();
  }

  /// Has it read as the times that it spells. Whether they are durations may show only later.
  void settle_as_times() {
    settle(ColumnType::time);
    type_guessed = true;
  }

  /// Has it read as a model's column was.
  void settle_as(const Column& wanted);
};

}  // namespace lasius::detail
