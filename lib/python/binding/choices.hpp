#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/checks.hpp"
#include "lasius/continuous.hpp"
#include "lasius/internal/method_info.hpp"
#include "python/binding/binding.hpp"

namespace lasius::python {

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

/// Like `read_option`, for one of several words.
template <class Value, class Field>
void read_choice(const py::dict& options, const char* name, const Choices<Value>& choices,
                 Field& field) {
  std::optional<std::string> word;
  read_option(options, name, word);
  if (!word) return;
  std::ranges::replace(*word, '_', '-');  // scikit-learn writes roc_auc
  std::string words;
  for (const auto& [spelling, value] : choices) {
    words += (words.empty() ? "" : ", ") + spelling;
    if (spelling != *word) continue;
    field = value;
    return;
  }
  detail::fail<OptionError>("{} is '{}', but must be one of: {}", name, *word, words);
}

/// The option `name` has a method, or a local search that then runs alone.
inline SolverOptions solver_options_of(const py::dict& options, const char* name) {
  Choices<SolverOptions> choices;
  for (Method& method : all_methods()) {
    if (std::holds_alternative<NoAnts>(method)) continue;
    choices.emplace_back(method_info(method).name, SolverOptions{.method = method});
  }
  for (LocalSearch& search : all_local_searches()) {
    if (std::holds_alternative<NoLocalSearch>(search)) continue;
    choices.emplace_back(local_search_info(search).name,
                         SolverOptions{.method = NoAnts{}, .local_search = search});
  }
  SolverOptions solver;
  read_choice(options, name, choices, solver);
  solver.run = run_options_of(options);
  return solver;
}

}  // namespace lasius::python
