// Prints the time of an exported model.h over that of the Predictor. Takes the model and a table.
#include <algorithm>
#include <iostream>

#include "lasius/lasius.hpp"
#include "model.h"
#include "shipping/timing.hpp"

int main(int /*count*/, char** arguments) {
  constexpr std::size_t rows = 500;
  const auto model = lasius::Model::load(arguments[1]);
  const lasius::Dataset data = model.read(arguments[2]);
  std::vector<std::vector<double>> numbers(rows);
  std::vector<std::vector<const char*>> texts(rows);
  std::vector<std::vector<std::string_view>> labels(rows);
  for (const lasius::Column& input : model.inputs()) {
    const lasius::Column& column = data.column(input.name);
    for (std::size_t row = 0; row < rows; ++row) {
      const double cell = column.values[row];
      if (input.holds_numbers()) {
        numbers[row].push_back(cell);
      } else {
        texts[row].push_back(column.labels[static_cast<std::size_t>(cell)].c_str());
        labels[row].emplace_back(texts[row].back());
      }
    }
  }

  const lasius::Predictor predictor(model);
  std::vector<double> own(model_output_count);
  std::vector<model_real> exported(model_output_count * rows);
  std::vector<double> ratios(5);
  for (double& ratio : ratios) {
    ratio = lasius::bench::microseconds_a_row(rows, [&] {
      for (std::size_t row = 0; row < rows; ++row)
        model_predict(numbers[row].data(), texts[row].data(), &exported[row * model_output_count]);
    });
    ratio /= lasius::bench::microseconds_a_row(rows, [&] {
      for (std::size_t row = 0; row < rows; ++row)
        predictor.predict(numbers[row], labels[row], own);
    });
  }
  std::ranges::sort(ratios);
  std::cout << ratios[ratios.size() / 2] << '\n';
  const bool agree = std::abs(exported.back() - own.back()) < 1e-3;
  return agree ? 0 : 1;
}
