#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "output/console.hpp"

// A name that the user did not give never destroys a file.
namespace lasius::cli {

/// The first of NAME.1, NAME.2 and so on that nothing has.
std::string free_numbered_name(const std::string& name);

/// Throws OptionError if something has this default name, unless it is a file that
/// `is_replaceable`. `replaceable` describes such a file, as in "a model".
void check_default_name(const std::string& name, std::string_view replaceable,
                        const std::function<bool()>& is_replaceable);

/// Writes the file. If another one has the name, that is kept under a numbered name, with a notice.
void write_under_default_name(const std::string& name, std::string_view contents, Console& console);

}  // namespace lasius::cli
