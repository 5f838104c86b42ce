#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lasius/mlp.hpp"
#include "python/binding/binding.hpp"
#include "python/binding/sparse_rows.hpp"

// From Python's cells to the library's tables.
namespace lasius::python {

/// What a column's own type leaves to the guesses.
struct Latitude {
  bool type = false;  ///< Whether its text may spell numbers or times.
  bool use = false;   ///< Whether it may be an id or free text.
};

/// The cells of a table, before they are given their types.
struct Cells {
  std::vector<Column> inputs;
  std::vector<Latitude> latitudes;  ///< Of each input.
  std::vector<Column> others;       ///< The target, the weights and the groups.
  Roles roles;
  ReadOptions reading;
  std::optional<SparseRows> sparse;  ///< In place of `inputs`, like the next.
  std::vector<std::string> sparse_names;
};

/// From a capsule of Arrow's C stream interface, to the rows and the fields of each column.
py::tuple read_arrow(const py::capsule& capsule);

/// From a lasius._tables.Table.
std::shared_ptr<Cells> cells_of(const py::object& table);

Dataset training_table(Cells cells);

/// `cells` has these inputs under their own names, but perhaps not the unused ones.
Dataset table_for(std::span<const Column> inputs, Cells cells);

/// `cells` has all columns of the training table `data`, which may have left some out.
Dataset validation_table(const Dataset& data, Cells cells);

/// For each input, the place of its column among these names, or None.
std::vector<std::optional<std::size_t>> find_inputs(const Model& model,
                                                    const std::vector<std::string>& names);

/// From a list of rows, to the cells that Model::predict takes. Unset unless each cell that the
/// model uses is a gap, a number for a number, or one of its labels.
std::optional<std::vector<double>> plain_cells(const Model& model,
                                               const std::vector<std::string>& names,
                                               const py::list& rows);

}  // namespace lasius::python
