#pragma once

#include <string>

#include "lasius/continuous.hpp"
#include "report/page.hpp"
#include "tuning/evaluation_log.hpp"

namespace lasius::cli {

/// `progress` is a chart of the best value against time.
Page tuning_page(const Colony& colony, const EvaluationLog& log, const std::string& progress);

}  // namespace lasius::cli
