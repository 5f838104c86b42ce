// Trains a dense network with mlpack on one thread. bench/mini_batch.cpp says what it prints.
#include <chrono>
#include <iostream>
#include <mlpack/core.hpp>
#include <mlpack/methods/ann.hpp>
#include <string>

namespace {

using Matrix = arma::fmat;

/// A column for each row of the table, with its class last.
Matrix read_rows(const char* path, std::size_t inputs) {
  Matrix cells;
  cells.load(path, arma::raw_binary);
  cells.reshape(inputs + 1, cells.n_elem / (inputs + 1));
  return cells;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  constexpr double rate = 0.01;
  const auto number = [&](int place) { return std::stoul(argv[place]); };
  const std::size_t inputs = number(3);
  const std::size_t classes = number(4);
  const std::size_t width = number(5);
  const std::size_t depth = number(6);
  const std::size_t batch = number(7);
  const std::size_t epochs = number(8);

  mlpack::RandomSeed(1);
  mlpack::FFN<mlpack::NegativeLogLikelihoodType<Matrix>, mlpack::GlorotInitialization, Matrix>
      network;
  for (std::size_t layer = 0; layer < depth; ++layer) {
    network.Add<mlpack::Linear<Matrix>>(width);
    network.Add<mlpack::ReLU<Matrix>>();
  }
  network.Add<mlpack::Linear<Matrix>>(classes);
  network.Add<mlpack::LogSoftMax<Matrix>>();

  const Matrix train = read_rows(argv[1], inputs);
  const Matrix rows = train.head_rows(inputs);
  const Matrix targets = train.tail_rows(1);
  ens::Adam adam(rate, batch);
  adam.MaxIterations() = epochs * train.n_cols;
  adam.Tolerance() = -1;
  const auto start = std::chrono::steady_clock::now();
  network.Train(rows, targets, adam);
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

  const Matrix test = read_rows(argv[2], inputs);
  const double loss = network.Evaluate(Matrix(test.head_rows(inputs)), Matrix(test.tail_rows(1)));
  std::cout << MLPACK_VERSION_MAJOR << '.' << MLPACK_VERSION_MINOR << ' '
            << static_cast<double>(adam.MaxIterations()) / seconds.count() << ' '
            << loss / static_cast<double>(test.n_cols) << '\n';
}
