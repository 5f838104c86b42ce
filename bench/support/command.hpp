#pragma once

#include <array>
#include <cstdio>
#include <string>

#include "lasius/error.hpp"

namespace lasius::bench {

/// What a shell command prints. Throws Error if it fails.
inline std::string output_of(const std::string& command) {
  std::FILE* pipe = ::popen(command.c_str(), "r");
  std::string output;
  for (std::array<char, 4'096> part{};
       pipe != nullptr && std::fgets(part.data(), part.size(), pipe) != nullptr;)
    output += part.data();
  if (pipe == nullptr || ::pclose(pipe) != 0) throw Error("this failed: " + command);
  return output;
}

}  // namespace lasius::bench
