#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/json.hpp"
#include "lasius/design.hpp"
#include "model/outputs.hpp"
#include "model/schema.hpp"

namespace lasius::detail {

class Member;
using MemberPointer = std::shared_ptr<const Member>;

/// What `Model` tells of a member.
struct MemberFacts {
  std::string_view kind;  ///< The name of its learner, also in the model file.
  std::size_t weights = 0;
  std::size_t networks = 0;
  std::size_t lookup_networks = 0;
  std::size_t trees = 0;
  std::vector<std::size_t> hidden{};  ///< The layers of its first network.
  std::vector<Design> designs{};      ///< With their shares of this member.
};

/// What one learner has made. A model's outputs are the mean of its members'. It is immutable.
class Member {
 public:
  virtual ~Member() = default;

  [[nodiscard]] virtual MemberFacts facts() const = 0;

  /// Adds operations that add `share` times its outputs to the program's.
  virtual void lower(const Outputs& outputs, double share, Program& program) const = 0;

  /// Adds its keys to its entry in the model file.
  virtual void write(Json& entry) const = 0;

  /// A copy that is flat where these trends begin. Null if this member is already flat there.
  [[nodiscard]] virtual MemberPointer flat_beyond(std::span<const Trend> /*trends*/) const {
    return nullptr;
  }
};

}  // namespace lasius::detail
