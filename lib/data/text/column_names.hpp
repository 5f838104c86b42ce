// What a column's name says about its cells.
#pragma once

#include <string_view>

namespace lasius::detail {

/// As "Unnamed: 0" is.
bool is_named_by_pandas(std::string_view name);

bool is_named_as_id(std::string_view name);
/// As "zip" and "order_no" are, and any id.
bool is_named_as_code(std::string_view name);
bool is_named_as_date(std::string_view name);
bool is_named_as_time(std::string_view name);
bool is_named_as_row_number(std::string_view name);

/// Whether the name is one for the codes of classes, such as "label".
bool is_named_as_class(std::string_view name);

/// Whether it is one for whom or what a row is about, such as "patient" or "store_id".
bool is_named_as_subject(std::string_view name);

/// Whether it is one for free text, such as "comment".
bool is_named_as_text(std::string_view name);

}  // namespace lasius::detail
