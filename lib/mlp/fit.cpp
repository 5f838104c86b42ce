#include "mlp/fit.hpp"

#include <cmath>
#include <utility>
#include <variant>

#include "continuous/search.hpp"
#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "mlp/network_loss.hpp"

namespace lasius {
namespace detail {
namespace {

constexpr Range paper_start_weights{-0.01, 0.01};

Network paper_network(const Encoding& encoding, const std::vector<std::size_t>& hidden) {
  Network network{.layers = {encoding.scales.size()}};
  if (hidden.empty()) network.layers.push_back(encoding.scales.size() + encoding.outputs());
  for (const std::size_t units : hidden) {
    require((units > 0 || hidden.size() == 1) && units <= 1'000'000, "a hidden layer's size", units,
            "from 1 to 1,000,000");
    if (units > 0) network.layers.push_back(units);
  }
  network.layers.push_back(encoding.outputs());
  if (encoding.target.type == ColumnType::numeric) network.head = Head::linear_squared;
  require_memory(static_cast<double>(network.weight_count()) * 64, "the network");
  return network;
}

RowBlocks training_rows(const Dataset& data, Rows rows, const Encoding& encoding) {
  RowBlocks blocks({encoding, data}, encoding.scales.size(), rows);
  const RowWeights weights(data);
  double total = 0;
  for (const std::size_t row : rows)
    total += weights[row] * static_cast<double>(encoding.outputs());
  const Scale& scale = encoding.target_scale;
  const std::vector<double>& targets = data.target().values;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    blocks.set_target(i, static_cast<float>((targets[rows[i]] - scale.offset) * scale.factor),
                      static_cast<float>(weights[rows[i]] / total));
  }
  return blocks;
}

}  // namespace

Fit fit(const Dataset& data, Rows rows, const TrainOptions& options) {
  Fit result;
  ModelParts& parts = result.parts;
  parts.encoding = fit_encoding(data, rows, Scaling::unit_interval);
  parts.network = paper_network(parts.encoding, options.hidden);
  const RowBlocks blocks = training_rows(data, rows, parts.encoding);
  NetworkLoss loss(parts.network, blocks);

  Box<float> box(parts.network.weight_count());
  for (std::size_t w = 0; w < box.dimensions(); ++w)
    box.set(w, {-HUGE_VAL, HUGE_VAL}, paper_start_weights);
  RunOptions run = options.solver.run;
  if (!has_budget(run)) run.max_generations = 5'000;
  if (!run.stall) run.stall = 100;
  Search<float> search(
      std::move(box),
      std::visit([](const auto& method) { return gaussian_rule(method); }, options.solver.method),
      run, [&](Batch<float> guides) { loss.differentiate(guides); });
  search.run([&](Batch<float> batch, const StopRule& stop) { loss.evaluate(batch, stop); });
  parts.members.emplace_back(search.best().begin(), search.best().end());
  result.search.value = search.best_score().value;
  search.stop_rule().describe(result.search);
  return result;
}

}  // namespace detail

Trained train(const Dataset& data, const TrainOptions& options) {
  detail::Fit fit;
  detail::Workers(options.solver.run.threads).run([&] {
    fit = detail::fit(data, detail::all_rows(data), options);
  });
  return {.model = Model(std::make_shared<const detail::ModelParts>(std::move(fit.parts))),
          .loss = fit.search.value,
          .reason = fit.search.reason,
          .generations = fit.search.generations,
          .evaluations = fit.search.evaluations,
          .elapsed = fit.search.elapsed};
}

}  // namespace lasius
