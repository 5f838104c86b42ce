#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "lasius/internal/value.hpp"

namespace lasius {

/// A parameter that KEY=VALUE can set, by any of its names. The first name is the documented one.
struct Setting {
  template <class T>
  Setting(std::initializer_list<std::string_view> keys, T& field)
      : names(keys), read([&field](const Value& value) { value.read(field); }) {}
  Setting(std::vector<std::string_view> keys, std::function<void(const Value&)> reader)
      : names(std::move(keys)), read(std::move(reader)) {}

  std::vector<std::string_view> names;
  std::function<void(const Value&)> read;
};

/// Applies what follows the name in NAME[:KEY=VALUE...].
void apply_settings(const Value& whole, std::span<const Setting> settings);

/// The NAME of NAME[:KEY=VALUE...].
inline Value leading_name(const Value& whole) { return whole.split(':').front(); }

}  // namespace lasius
