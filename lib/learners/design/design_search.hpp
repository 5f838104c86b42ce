#pragma once

#include <cstddef>
#include <optional>

#include "learners/common/learner.hpp"
#include "learners/design/design_task.hpp"

namespace lasius::detail {

/// Lets ants design look-up networks, and blends the best. The model has this many `networks`, or
/// if unset the usual number for each design. Call it inside Workers::run.
Fit search_designs(const DesignTask& task, std::optional<std::size_t> networks, SearchGroup& group,
                   const Prior& prior);

}  // namespace lasius::detail
