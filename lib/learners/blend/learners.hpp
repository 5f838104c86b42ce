#pragma once

#include <string_view>

#include "learners/common/learner.hpp"

namespace lasius::detail {

/// Throws OptionError if no learner makes members of this kind.
const Learner& learner_of(std::string_view kind);
const Learner& learner_of(const Member& member);

/// From the text of a model file of any version. Throws Error, which does not name the file.
Model model_from_text(std::string_view text);

}  // namespace lasius::detail
