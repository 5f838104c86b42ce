#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/chart.hpp"
#include "report/class_tables.hpp"

// Plots and tables of how good some predictions were. Each returns HTML.
namespace lasius {

/// The table of classes, and the ROC, precision-recall and calibration curves of the positive class
/// or of a few others.
std::string class_plots(const ScoredClasses& classes);

/// The confusion matrix, or for many classes a list of the commonest mistakes.
std::string mistakes_of(const std::vector<std::string>& classes,
                        const std::vector<std::vector<double>>& confusion);

/// Predicted against actual, and the residuals. Each point is an actual and a predicted value.
std::string number_plots(std::span<const Point> answers);

/// Empty if there is no curve.
std::string validation_plot(const ValidationCurve& curve);

}  // namespace lasius
