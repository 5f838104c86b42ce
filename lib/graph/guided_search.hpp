#pragma once

#include <string>

#include "core/stop_rule.hpp"
#include "graph/guide.hpp"

namespace lasius::detail {

/// The default search for a user's walk. Call it inside Workers::run.
Result<Path> search_with_guides(const Walk& walk, GraphTrails& trails, const GraphOptions& options,
                                StopRule& stop);

/// Does a job of that search's dispatch.
std::string answer_guide_job(const Walk& walk, GraphTrails& trails, const std::string& job);

}  // namespace lasius::detail
