#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "lasius/error.hpp"

// Tables, from memory and from files. docs/formats.md says how files are read.
namespace lasius {

enum class Task { classification, regression };

/// How numeric columns become a network's inputs.
enum class Scaling {
  standard,       ///< To a mean of 0 and a deviation of 1.
  unit_interval,  ///< To [0, 1].
};

enum class ColumnType {
  numeric,
  categorical,
  ignored,  ///< Never an input. It keeps its labels, or its numbers if it has no labels.
  time,     ///< Dates or times, as seconds since 1970. A model learns their calendar.
  text,     ///< Free text, which is stored as labels are. A model learns from its words.
};

/// The order of a date's year, month and day.
enum class DateOrder { ymd, dmy, mdy };

/// How a column's cells were spelt. A model keeps it, and so reads new rows as it read its own.
/// A field is unset if no cell has shown its value.
struct Notation {
  /// The decimal sign, and the separator of its file. Unset for a point between commas.
  std::optional<char> decimal{};
  std::optional<char> separator{};
  std::string unit{};  ///< What stood beside the numbers, such as kg or $.
  std::optional<DateOrder> date_order{};
  std::optional<int> first_year{};  ///< Two digits stand for one of the hundred years from this.
  std::optional<bool> has_zone{};   ///< Whether the times said their zone.
  bool is_duration = false;         ///< Whether the numbers are the seconds of cells like 26:30:00.
  bool minutes_first = false;  ///< Whether 45:10 is minutes and seconds, as it is beside 1:05:00.
  std::optional<std::vector<std::string>> missing{};  ///< The cells that are gaps.
  bool is_text = false;  ///< Whether labels that spell numbers or booleans were given as text.

  bool operator==(const Notation&) const = default;
};

struct Column {
  std::string name{};
  ColumnType type = ColumnType::numeric;
  /// A cell for each row: a number, or an index into `labels`. NaN is a gap.
  std::vector<double> values{};
  std::vector<std::string> labels{};  ///< Empty for a numeric column.

  Notation notation{};
  /// Marks a model's input that has no effect. A table may lack that column, or fill it freely.
  bool unused = false;
  /// For a model's input of text, the words that it knows.
  std::vector<std::string> words{};

  [[nodiscard]] bool is_time() const { return type == ColumnType::time; }
  /// Whether the column is numeric or a time.
  [[nodiscard]] bool holds_numbers() const { return type == ColumnType::numeric || is_time(); }
};

/// A column's cells as the file spells them, without the quotes and blanks that set them apart.
struct WrittenColumn {
  std::string name{};
  std::vector<std::string> cells{};
};

/// The columns that have a special use. Each is a name, a number from 1, or empty for none.
struct Roles {
  std::string target{};  ///< What to predict: categorical to classify, numeric to regress.
  std::string weight{};  ///< How much each row counts: 2 is the same as having it twice.
  std::string group{};   ///< Rows that share a value here stay on one side of every split.
  /// Numbers or times. Every split then tests on later rows than it trains on. Unlike the others,
  /// this column is an input too, unless it is ignored.
  std::string order{};
  /// Several columns to predict, in place of `target`. A row may lack some of them.
  std::vector<std::string> targets{};
};

/// How a file is written. What is unset is guessed.
struct Dialect {
  std::optional<char> separator{};  ///< A space stands for any run of spaces and tabs.
  std::optional<bool> header{};
  std::optional<char> decimal{};      ///< '.' or ','. The other one may then group thousands.
  std::optional<std::size_t> skip{};  ///< The lines above the table and its header.
  /// A name that ICU knows, such as "windows-1251". Empty: UTF-8. A byte-order mark overrules it.
  std::string encoding{};
  /// The cells that are gaps, besides empty ones. Unset: the usual words, such as NA and ?.
  std::optional<std::vector<std::string>> missing{};
  std::optional<DateOrder> date_order{};  ///< For dates such as 01/02/03, which leave it open.
};

/// How a table was read.
struct Reading {
  std::string format{};  ///< "csv", "arff", "libsvm", "parquet", "arrow" or none.
  Dialect dialect{};     ///< For CSV, with every guess filled in.
  /// What was guessed or left out that the user should hear of.
  std::vector<Notice> notices{};
  /// The places, from 0, of the rows that were left out since they have no target.
  std::vector<std::size_t> rows_without_target{};
};

/// A column is given by its name, whatever the case, or by its number from 1.
struct ReadOptions {
  /// Empty: the last column that has no other use. If that looks like an id, free text or a date,
  /// the table gets no target, and `Dataset::target` says why. Several targets have commas between.
  std::string target{};
  std::vector<std::string> ignore{};
  /// Unset: regression if the target is numeric, unless its few whole values look like classes.
  std::optional<Task> task{};
  /// Columns to read as labels even if they look like numbers. A column named here or in `numeric`
  /// is never left out as an id or text.
  std::vector<std::string> categorical{};
  std::vector<std::string> numeric{};
  std::string weight{};  ///< The column that says how much each row counts.
  std::string group{};   ///< The column whose equal values keep rows on one side of a split.
  Dialect dialect{};
  std::string order{};  ///< The column of numbers or times by which splits test on later rows.
  std::vector<std::string> text{};  ///< Columns to read as free text, whatever they look like.
};

namespace detail {
struct Table;
}

/// An immutable table. Copies share their cells, and any number of threads may read one.
class LASIUS_API Dataset {
 public:
  /// Rows without a target are left out, with a notice. Throws Error if the columns differ in
  /// length, two share a name, or a cell is not one of its column's labels. An infinite input
  /// becomes the greatest or the least double, and an infinite target or weight is an Error.
  explicit Dataset(std::vector<Column> columns, const Roles& roles = {}, Reading reading = {});

  /// Numeric inputs, row after row, with a class for each row. The columns are named x1, x2, ...
  /// and y, and the classes by their numbers. Throws Error if the lengths do not fit.
  static Dataset classification(std::span<const double> inputs, std::span<const int> classes);
  /// As `classification`, with a number to predict for each row.
  static Dataset regression(std::span<const double> inputs, std::span<const double> targets);

  [[nodiscard]] std::size_t rows() const;
  /// For a sparse LIBSVM file, the first call writes out the zeros, which training never needs. It
  /// throws Error if memory would not suffice for them.
  [[nodiscard]] const std::vector<Column>& columns() const;
  /// The column with this name or number. Throws OptionError if there is none.
  [[nodiscard]] const Column& column(const std::string& name) const;
  /// The roles, by the columns' exact names.
  [[nodiscard]] const Roles& roles() const;
  /// `target` and `task` throw Error unless the table has one target.
  [[nodiscard]] const Column& target() const;
  [[nodiscard]] Task task() const;
  /// A dense network's inputs: one for each numeric column, each of text, and each label of a
  /// categorical one, and nine for a column of times.
  [[nodiscard]] std::size_t inputs() const;
  /// The table with one of `Roles::targets` as its target, and the others ignored. Throws
  /// OptionError if it is none of them.
  [[nodiscard]] Dataset for_target(const std::string& name) const;
  /// A table of these rows, from 0. Throws OptionError for one that is not there.
  [[nodiscard]] Dataset subset(std::span<const std::size_t> rows) const;
  [[nodiscard]] const Reading& reading() const;
  [[nodiscard]] const std::vector<Notice>& notices() const { return reading().notices; }

 private:
  friend detail::Table;
  explicit Dataset(std::shared_ptr<const detail::Table> table) : table_(std::move(table)) {}

  std::shared_ptr<const detail::Table> table_;
};

/// Reads a CSV, ARFF, LIBSVM, Parquet or Arrow file, told apart by content; "-" is standard input.
/// Throws Error naming the file, line and column, or OptionError for a column that the file lacks.
LASIUS_API Dataset read_dataset(const std::filesystem::path& path, const ReadOptions& options = {});

/// Reads a file with the inputs, the target and the column types of `example`, such as rows to test
/// on. Throws Error as `read_dataset` does.
LASIUS_API Dataset read_dataset_like(const std::filesystem::path& path, const Dataset& example,
                                     const Dialect& dialect = {});

}  // namespace lasius
