#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace lasius::cli {

/// "parquet" or "arrow" if the name's ending says so, and else empty.
std::string binary_format_of(const std::filesystem::path& path);

/// Gives lines of CSV to its argument, and returns a letter for the type of each column, as
/// tools/arrow/main.cpp lists them.
using FillTable = std::function<std::string(const std::function<void(std::string_view)>& write)>;

/// Replaces a file in one step, with a table in the format of its name. `source` is the file that
/// any kept columns come from. Throws Error.
void replace_table(const std::filesystem::path& path, const std::string& source,
                   const FillTable& fill);

}  // namespace lasius::cli
