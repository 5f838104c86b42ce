#pragma once

#include <stdexcept>

/// Marks what the shared library exports.
#define LASIUS_API __attribute__((visibility("default")))

namespace lasius {

/// Bad data, or a file that cannot be read or written. The message names the file and the line.
class LASIUS_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A bad argument or option. The message names the field, its value and the rule.
class LASIUS_API OptionError : public Error {
 public:
  using Error::Error;
};

}  // namespace lasius
