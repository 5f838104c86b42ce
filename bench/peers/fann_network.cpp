#include <floatfann.h>

#include <memory>

#include "peers/network_peers.hpp"

namespace lasius::bench {

LossFunction fann_loss(const test::RandomProblem& problem) {
  const std::vector<unsigned> layers(problem.network.widths().begin(),
                                     problem.network.widths().end());
  const std::shared_ptr<fann> network(fann_create_standard_array(3, layers.data()), fann_destroy);
  // FANN's sigmoid is 1 / (1 + exp(-2 s x)), and its weights are in our order.
  fann_set_activation_function_hidden(network.get(), FANN_SIGMOID);
  fann_set_activation_function_output(network.get(), FANN_SIGMOID);
  fann_set_activation_steepness_hidden(network.get(), 0.5F);
  fann_set_activation_steepness_output(network.get(), 0.5F);
  fann_set_train_error_function(network.get(), FANN_ERRORFUNC_LINEAR);
  std::ranges::copy(problem.weights, network->weights);
  fann_clear_train_arrays(network.get());

  const std::size_t rows = problem.targets.size();
  std::vector<float> inputs(problem.inputs.begin(), problem.inputs.end());
  std::vector<float> targets(rows * layers[2]);
  for (std::size_t row = 0; row < rows; ++row) {
    targets[row * layers[2] + static_cast<std::size_t>(problem.targets[row])] = 1;
  }
  const auto share = static_cast<float>(problem.shares.front());
  return [=](std::span<float> gradient) mutable {
    fann* net = network.get();
    fann_reset_MSE(net);
    for (std::size_t row = 0; row < rows; ++row) {
      if (gradient.empty()) {
        fann_test(net, &inputs[row * layers[0]], &targets[row * layers[2]]);
        continue;
      }
      fann_run(net, &inputs[row * layers[0]]);
      fann_compute_MSE(net, &targets[row * layers[2]]);
      fann_backpropagate_MSE(net);
      fann_update_slopes_batch(net, net->first_layer + 1, net->last_layer - 1);
    }
    for (std::size_t w = 0; w < gradient.size(); ++w) {
      gradient[w] = -share * std::exchange(net->train_slopes[w], 0.F);
    }
    return static_cast<double>(net->MSE_value * share / 2);
  };
}

}  // namespace lasius::bench
