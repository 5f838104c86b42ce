#include "learners/lookup/half_floats.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "core/checks.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t digits_of_half = 4;
constexpr int hexadecimal = 16;

}  // namespace

float rounded_to_half(float value) {
  constexpr float largest_half = 65'504;
  return static_cast<float>(Eigen::half(std::clamp(value, -largest_half, largest_half)));
}

void append_halves(std::span<const float> values, std::string& text) {
  constexpr std::uint32_t leading_one = 0x10000;  // keeps the leading zeros
  std::array<char, digits_of_half + 1> digits{};
  for (const float value : values) {
    const auto bits = Eigen::numext::bit_cast<std::uint16_t>(Eigen::half(value));
    std::to_chars(digits.begin(), digits.end(), leading_one | bits, hexadecimal);
    text.append(&digits[1], digits_of_half);
  }
}

std::vector<float> read_halves(std::string_view text) {
  if (text.size() % digits_of_half != 0) fail<OptionError>("a list of half floats is cut short");
  std::vector<float> values(text.size() / digits_of_half);
  const char* first = text.data();
  for (float& value : values) {
    std::uint16_t bits = 0;
    const char* end = std::from_chars(first, first + digits_of_half, bits, hexadecimal).ptr;
    value = static_cast<float>(Eigen::numext::bit_cast<Eigen::half>(bits));
    first += digits_of_half;
    if (end != first || !std::isfinite(value)) fail<OptionError>("a half float is bad");
  }
  return values;
}

}  // namespace lasius::detail
