#pragma once

#include "model/model_parts.hpp"

namespace lasius::detail {

/// The model with room to learn what is new in these rows: their labels, their classes, which must
/// follow the model's in the table's target, and numbers beyond its curves. Apart from the small
/// share of a new class, it predicts as before. Throws as InputCells does.
ModelParts grown_for(const ModelParts& old, const Dataset& data, Rows rows);

}  // namespace lasius::detail
