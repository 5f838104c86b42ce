// A program from outside: it trains a model, minimises a function and catches an error.
#include <iostream>
#include <lasius/lasius.hpp>

#ifdef WITH_EIGEN
#include <Eigen/Dense>

// The library does such algebra too, compiled for another instruction set.
bool algebra_works() {
  const Eigen::MatrixXd root = Eigen::MatrixXd::Random(40, 40);
  const Eigen::MatrixXd matrix = root * root.transpose() + Eigen::MatrixXd::Identity(40, 40);
  const Eigen::VectorXd ones = Eigen::VectorXd::Ones(40);
  return (matrix * matrix.llt().solve(ones)).isApprox(ones) &&
         Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(matrix).eigenvalues()[0] > 0.99;
}
#else
bool algebra_works() { return true; }
#endif

bool training_works() {
  std::vector<double> inputs;
  std::vector<int> classes;
  for (int row = 0; row < 60; ++row) {
    inputs.insert(inputs.end(), {row / 60.0, row % 7 / 7.0});
    classes.push_back(row < 30 ? 0 : 1);
  }
  const lasius::TrainOptions options{.solver = {.local_search = lasius::LevenbergMarquardt{}},
                                     .loss = lasius::Loss::squared};
  const auto model = lasius::train(lasius::Dataset::classification(inputs, classes), options).model;
  return model.predict(std::vector{0.1, 0.5, 0.9, 0.5}).values == std::vector{0.0, 1.0};
}

bool minimizing_works() {
  const auto bowl = [](std::span<const double> x) {
    double sum = 0;
    for (const double part : x) sum += (part - 1) * (part - 1);
    return sum;
  };
  return lasius::minimize(bowl, lasius::Bounds::cube(12, -5, 5),
                          {.run = {.max_evaluations = 3'000}})
             .value < 1e-8;
}

bool errors_arrive() {
  try {
    lasius::Bounds::cube(1, 1, 0);
  } catch (const lasius::OptionError&) {
    return true;
  }
  return false;
}

int main() {
  const bool works = training_works() && minimizing_works() && errors_arrive() && algebra_works();
  std::cout << "lasius " << lasius::version() << (works ? " works\n" : " fails\n");
  return works ? 0 : 1;
}
