#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/encoding.hpp"
#include "mlp/network.hpp"

namespace lasius::detail {

/// What a Model holds.
struct ModelParts {
  Encoding encoding;
  Network network;
  std::vector<std::vector<float>> members;  ///< The weights of each network that is averaged.

  /// The mean outputs for each row, row after row. A numeric target is in its own units.
  [[nodiscard]] std::vector<double> outputs(const Encoder& encoder, Rows rows) const;
};

/// The model file, described in docs/formats.md.
std::string to_json(const ModelParts& parts);

/// Throws Error, whose message says what is wrong but not in which file.
ModelParts from_json(std::string_view text);

}  // namespace lasius::detail
