#pragma once

#include <span>
#include <string>

#include "report/page.hpp"
#include "report/scores.hpp"

// The reports of training, evaluating and scoring. `progress` is a chart of the best value
// against time.
namespace lasius {

/// For ScoreOptions. No page or table shows a row's probabilities, so 32 MB of them are enough.
inline constexpr std::size_t probabilities_of_a_report = 4'000'000;

/// `validated` has the rows that validation held out.
Page training_page(const std::string& name, const Dataset& data, const Dataset& validated,
                   const Trained& trained, const Scoring& scoring, const std::string& progress);

/// The results come dataset by dataset, `methods` for each.
Page evaluation_page(std::span<const MethodScores> results, std::size_t methods);

/// `scored` is of a saved model.
Page score_page(const MethodScores& scored, std::string_view summary);

}  // namespace lasius
