#pragma once

#include <span>
#include <string>

#include "output/solutions.hpp"
#include "report/page.hpp"

namespace lasius::cli {

/// `progress` is a chart of the best value against time.
Page solution_page(const std::string& name, const Instance& instance,
                   std::span<const MethodRuns> all, const std::string& progress);

}  // namespace lasius::cli
