#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>

#include "lasius/lasius.hpp"

namespace lasius::test {

using doctest::Approx;
using doctest::Contains;

/// A file in tests/data.
std::filesystem::path sample(std::string_view name);

/// A file among the larger real data sets, which lie beside the checkout or nowhere.
std::filesystem::path shared(std::string_view name);

/// For a test that reads `shared` files.
doctest::skip needs_shared();

/// An empty folder that is removed afterwards.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
    return path_ / name;
  }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Writes a file, and returns its path.
  // NOLINTNEXTLINE(modernize-use-nodiscard): the path is a convenience
  std::filesystem::path write(std::string_view name, std::string_view contents) const;
  [[nodiscard]] std::string read(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

/// Reads a table from text.
Dataset table(std::string_view text, const ReadOptions& options = {});

/// The bytes that `save` writes.
std::string bytes_of(const Model& model);

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool has(const Notice& notice, std::string_view part) {
  return has(notice.sentence(), part);
}

inline bool has_notice(const Trained& trained, std::string_view code) {
  return std::ranges::count(trained.notices, code, &Notice::code) == 1;
}

/// Checks that `action` throws this type, with `part` in its message.
template <class Exception = Error>
void check_throws(std::string_view part, const std::function<void()>& action) {
  CHECK_THROWS_WITH_AS(action(), Contains(std::string(part).c_str()), Exception);
}

}  // namespace lasius::test
