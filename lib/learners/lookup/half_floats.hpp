#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Floats of 16 bits, in which a model file keeps a look-up network.
namespace lasius::detail {

/// The nearest finite half float.
float rounded_to_half(float value);

/// Appends four hexadecimal digits for each value, which must have been rounded.
void append_halves(std::span<const float> values, std::string& text);

/// Throws OptionError unless the text is such digits of finite numbers.
std::vector<float> read_halves(std::string_view text);

}  // namespace lasius::detail
