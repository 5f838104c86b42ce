#pragma once

#include <vector>

#include "lasius/continuous.hpp"
#include "output/console.hpp"
#include "report/text_table.hpp"

namespace lasius::cli {

/// Headings, and then the variables that apply, with any standard errors.
std::vector<TextRow> best_point_rows(const Result<std::vector<double>>& result, const Space& space);

/// For a search that has found a value.
void print_tuning_result(const Colony& colony, const Console& console);

/// A header, and then a row for each point of the front.
std::vector<TextRow> front_rows(const Colony& colony);

}  // namespace lasius::cli
