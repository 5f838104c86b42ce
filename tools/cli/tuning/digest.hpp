#pragma once

#include <cstdint>
#include <string_view>

namespace lasius::cli {

using Digest = std::uint32_t;

/// FNV-1a. Checkpoints hold these, so it must stay as it is.
inline Digest digest_of(std::string_view bytes) {
  constexpr Digest offset_basis = 2'166'136'261;
  constexpr Digest prime = 16'777'619;
  Digest digest = offset_basis;
  for (const char byte : bytes) digest = (digest ^ static_cast<unsigned char>(byte)) * prime;
  return digest;
}

}  // namespace lasius::cli
