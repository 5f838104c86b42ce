#pragma once

#include <span>
#include <vector>

#include "support/model_zoo.hpp"
#include "support/process.hpp"

// Runs specimens on the predictor and on the two exports.
namespace lasius::test {

/// For each specimen, the outputs of all its rows.
using Answers = std::vector<std::vector<double>>;

std::vector<double> row_by_row(const Predictor& predictor, const Specimen& specimen);

/// Writes main.c and the models' headers. The program prints a line for each specimen.
void write_c_program(const Folder& folder, std::span<const Specimen> specimens);
/// Makes ./app, with warnings as errors.
void compile_strictly(const Folder& folder, Words command);
Answers printed_answers(const Finished& program);

/// A Python that has the packages onnx and onnxruntime; null if none is named.
const char* onnx_python();
Answers onnx_answers(std::span<const Specimen> specimens);

}  // namespace lasius::test
