#pragma once

#include <memory>
#include <string_view>

#include "core/function_ref.hpp"

namespace lasius::detail {

/// Splits free text by Unicode's rules (UAX #29), in any script. One thread uses it at a time.
class WordSplitter {
 public:
  WordSplitter();
  ~WordSplitter();

  /// Gives each word or sign in lower case, and each pair of neighbours with a space between. The
  /// digits of a long number become zeros, since only its form can recur.
  void split(std::string_view text, FunctionRef<void(std::string_view)> take);

 private:
  struct Rules;
  std::unique_ptr<Rules> rules_;
};

}  // namespace lasius::detail
