#pragma once

#include <cstddef>
#include <optional>

#include "learners/common/fitted.hpp"
#include "learners/common/search_group.hpp"
#include "learners/design/design_task.hpp"

namespace lasius::detail {

/// Trains the designs of `source` on the task's rows, with this many `networks` or else with their
/// own. What the task's options set replaces their part of a design. Throws Error if a column that
/// they use is absent or of another type. Call it inside Workers::run.
Fit train_given_designs(const DesignTask& task, const Model& source,
                        std::optional<std::size_t> networks, SearchGroup& group);

}  // namespace lasius::detail
