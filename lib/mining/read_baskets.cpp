// The entry point for files of baskets, which picks the reader for the layout.
#include <fmt/format.h>

#include <utility>

#include "data/formats/table_source.hpp"
#include "lasius/mining.hpp"
#include "mining/basket_layout.hpp"
#include "mining/basket_lines.hpp"
#include "mining/basket_table.hpp"

namespace lasius {
namespace detail {
namespace {

/// Tells the layout which kind of table it is.
Baskets read_guessed_table(LineReader lines, Dialect dialect, BasketLayout& layout) {
  if (layout.is_of_marks) dialect.header = layout.has_header;
  std::optional<BasketFormat> format;
  Baskets baskets = read_basket_table(std::move(lines), dialect, format);
  layout.format = *format;
  return baskets;
}

Notice layout_notice(const BasketLayout& layout) {
  const Remedy as_baskets{"format", "baskets", "reads a basket a line"};
  const Remedy as_table{"format", "table", "makes COLUMN=VALUE items"};
  Notice notice{.code = "basket-layout"};
  if (layout.format == BasketFormat::pairs) {
    notice.text =
        fmt::format("read each row as a transaction in column {} and one of its items in column {}",
                    layout.transaction_column + 1, layout.item_column + 1);
    notice.remedies = {{"format", "pairs", "confirms it"}, as_baskets, as_table};
    return notice;
  }
  if (layout.format == BasketFormat::one_hot) {
    notice.text = "read each column of yes and no as an item";
    notice.remedies = {{"format", "one-hot", "confirms it"}, as_table};
    return notice;
  }
  const bool table = layout.format == BasketFormat::table;
  notice.text = table ? "read the file as a table" : "read a basket a line";
  notice.remedies = {table ? as_baskets : as_table};
  if (layout.may_be_pairs)
    notice.remedies.push_back({"format", "pairs", "reads transaction,item rows"});
  return notice;
}

}  // namespace
}  // namespace detail

Baskets read_baskets(const std::filesystem::path& path, std::optional<BasketFormat> format,
                     const Dialect& dialect) {
  detail::LineReader lines(path, dialect.encoding);
  if (format == BasketFormat::table || format == BasketFormat::one_hot)
    return detail::read_basket_table(std::move(lines), dialect, format);
  detail::BasketLayout layout = !format && detail::is_arff(lines)
                                    ? detail::BasketLayout{.format = BasketFormat::table}
                                    : detail::guess_basket_layout(lines, format, dialect);
  Baskets baskets = layout.format == BasketFormat::table
                        ? detail::read_guessed_table(std::move(lines), dialect, layout)
                        : detail::read_basket_lines(lines, layout, dialect);
  const bool plain =
      layout.format == BasketFormat::baskets && layout.separator == ' ' && !layout.may_be_pairs;
  if (!format && !plain) baskets.notices.push_back(detail::layout_notice(layout));
  return baskets;
}

}  // namespace lasius
