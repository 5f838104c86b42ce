#include "data/formats/table_source.hpp"

#include "core/checks.hpp"

namespace lasius::detail {
namespace {

void check_dialect(const Dialect& dialect) {
  const char separator = dialect.separator.value_or(',');
  const bool printable = separator == '\t' || separator >= ' ';
  require(printable && separator != '"', "the separator", static_cast<int>(separator),
          "a printable ASCII character other than \", or a tab");
  const char decimal = dialect.decimal.value_or('.');
  require(decimal == '.' || decimal == ',', "the decimal sign", decimal, ". or ,");
}

/// Whether the text opens an object, or a list of them.
bool is_json(LineReader& lines) {
  constexpr std::size_t longest_opening = 80;
  std::string opening(lines.next().value_or("").substr(0, longest_opening));
  lines.rewind();
  std::erase(opening, ' ');
  return opening == "{" || opening == "[" || opening.starts_with("{\"") ||
         opening.starts_with("[{");
}

}  // namespace

std::unique_ptr<TableSource> open_table(LineReader& lines, const Dialect& dialect,
                                        std::span<const Column> expected) {
  check_dialect(dialect);
  if (const std::string_view format = lines.converted_from(); !format.empty()) {
    const Dialect known{.separator = ',',
                        .header = true,
                        .skip = 0,
                        .missing = dialect.missing,
                        .date_order = dialect.date_order};
    std::unique_ptr<TableSource> source = open_csv(lines, known, expected);
    source->reading.format = format;
    return source;
  }
  if (is_json(lines)) fail("{}: this is JSON, as a model is, and no table", lines.name());
  if (is_arff(lines)) return open_arff(lines);
  if (!dialect.separator && is_libsvm(lines)) return open_libsvm(lines, expected);
  return open_csv(lines, dialect, expected);
}

}  // namespace lasius::detail
