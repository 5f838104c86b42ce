#pragma once

#include <span>
#include <string>
#include <string_view>

// Values as C99 source, which no text can break out of.
namespace lasius::detail {

/// Literals that read back exactly. An infinity becomes the largest finite number.
std::string c_float(float value);
std::string c_double(double value);

/// Only letters, digits and harmless signs stand as they are, and all other bytes are octal
/// escapes. Throws Error for a text with a zero byte, or one that is longer than C99 allows.
std::string c_string(std::string_view text);

/// `declaration` = {`items`};, in lines of moderate length.
std::string c_array(std::string_view declaration, std::span<const std::string> items);

}  // namespace lasius::detail
