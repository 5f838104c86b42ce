#pragma once

#include <string>
#include <vector>

#include "lasius/mlp.hpp"
#include "report/json.hpp"
#include "report/text_table.hpp"

// What a search for designs has chosen. A model's designs are called A, B and so on.
namespace lasius {

/// A row for each of the model's designs, under a head.
std::vector<TextRow> design_rows(const Model& model);

/// A row for each column and each cross, under a head. Those past `most` are counted in a last row.
std::vector<TextRow> column_rows(const Model& model, std::size_t most);

/// One sentence on the search and its outcome.
std::string describe_search(const Trained& trained);

/// A line that says what the validation scores of a designed model are worth; else empty.
std::string score_caveat(const Trained& trained);

/// The search's sentence and the two tables. It is empty for a training without designs.
std::string design_text(const Trained& trained);

/// Adds the keys `weights`, `unused_columns`, `designs` and `designs_tried`.
void add_designs(const Trained& trained, Json& result);

}  // namespace lasius
