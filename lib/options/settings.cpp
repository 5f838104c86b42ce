#include "options/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lasius {

void apply_settings(const Value& whole, std::span<const Setting> settings) {
  const std::vector<Value> parts = whole.split(':');
  for (const Value& part : std::span(parts).subspan(1)) {
    const std::vector<Value> pair = part.split('=');
    const auto setting = std::ranges::find_if(settings, [&](const Setting& candidate) {
      return std::ranges::count(candidate.names, pair.front().text) > 0;
    });
    if (pair.size() != 2 || setting == settings.end()) {
      std::vector<std::string_view> keys;
      for (const Setting& known : settings) keys.push_back(known.names.front());
      whole.reject(keys.empty() ? "a name alone"
                                : fmt::format("{}[:KEY=VALUE...], with keys from {}",
                                              parts.front().text, fmt::join(keys, ", ")));
    }
    setting->read({fmt::format("{} in {}", pair.front().text, whole.option), pair.back().text});
  }
}

}  // namespace lasius
