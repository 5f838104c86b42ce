#pragma once

#include <cstddef>
#include <functional>
#include <string>

// One matrix product in single precision, by each of several libraries.
namespace lasius::bench {

struct Matrix {
  float* data;
  std::ptrdiff_t rows;
  std::ptrdiff_t columns;
  std::ptrdiff_t stride;  ///< From one column to the next, or from row to row if `is_by_row`.
  bool is_by_row = false;
  bool is_constant = false;  ///< If so, a library may rearrange a copy in advance.

  [[nodiscard]] Matrix transposed() const {
    return {data, columns, rows, stride, !is_by_row, is_constant};
  }
};

/// out = a b, or out += a b. `out` is stored by column.
struct Product {
  Matrix a;
  Matrix b;
  Matrix out;
  bool adds = false;
  bool is_logistic = false;  ///< Asks for the logistic of each result, of a library that `fuses`.
};

struct MatrixLibrary {
  std::string name;
  std::string version;
  /// Does all that can be done in advance, and returns what is left; nothing if it cannot do it.
  std::function<void()> (*prepare)(const Product&);
  bool fuses = false;
};

MatrixLibrary eigen();
MatrixLibrary openblas();
MatrixLibrary libxsmm();
MatrixLibrary onednn();

}  // namespace lasius::bench
