#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "lasius/error.hpp"

// Values as bytes, for another process of the same build. They are never saved.
namespace lasius::detail {

class Packer {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  std::string bytes;

 private:
  template <class T>
  void put(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  template <class T>
  void put(const std::vector<T>& values) {
    put(values.size());
    for (const T& value : values) put(value);
  }
};

/// Throws Error if the bytes run out.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : bytes_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (take(values), ...);
  }

 private:
  template <class T>
  void take(T& value) {
    if (bytes_.size() < sizeof value) throw Error("an answer from another process is cut short");
    std::memcpy(&value, bytes_.data(), sizeof value);
    bytes_.remove_prefix(sizeof value);
  }

  template <class T>
  void take(std::vector<T>& values) {
    std::size_t count = 0;
    take(count);
    for (values.clear(); values.size() < count;) take(values.emplace_back());
  }

  std::string_view bytes_;
};

}  // namespace lasius::detail
