#include <array>
#include <thread>

#include "model/ready_model.hpp"
#include "support/back_ends.hpp"

namespace lasius::test {
namespace {

TEST_CASE("the models that exports are tried on have every kind of operation and feature") {
  std::array<std::size_t, 7> counts{};
  std::array<std::size_t, std::variant_size_v<detail::Operation>> operations{};
  for (const Specimen& specimen : model_zoo()) {
    const Model first = specimen.model.by_target().front();
    for (const detail::Operation& operation :
         detail::ReadyModel::of(first).lowered_in_full(first.quantiles()).operations) {
      ++operations.at(operation.index());
      const auto* step = std::get_if<detail::LookUp>(&operation);
      if (step == nullptr) continue;
      const std::array own{step->curves.size(), step->values.size(), step->terms.size(),
                           step->lines.size(),  step->waves.size(),  step->crosses.size(),
                           step->labels.size()};
      std::ranges::transform(counts, own, counts.begin(), std::plus{});
    }
    if (specimen.name == "blend") CHECK(specimen.model.lookup_networks() == 2);
  }
  CHECK(std::ranges::count(counts, 0) == 0);
  CHECK(std::ranges::count(operations, 0) == 0);
}

TEST_CASE("a predictor gives what the model does, for every kind of model") {
  for (const Specimen& specimen : model_zoo())
    specimen.check(row_by_row(Predictor(specimen.model), specimen));
}

TEST_CASE("threads may share a predictor, also one that is too wide for the stack") {
  const Dataset data = table("x,y\n1,0.5\n2,0.7\n3,0.2\n4,0.9\n");
  const TrainOptions options{.hidden = {4'000},
                             .solver = {.run = {.max_generations = 2}},
                             .validation_folds = 0,
                             .networks = 1};
  for (const Specimen& specimen :
       {model_zoo().front(), Specimen{"wide", train(data, options).model, data}}) {
    const Predictor predictor(specimen.model);
    std::array<std::vector<double>, 3> outputs;
    {
      std::vector<std::jthread> threads;
      threads.reserve(outputs.size());
      for (std::vector<double>& own : outputs) {
        threads.emplace_back([&] {
          for (int round = 0; round < 5; ++round) own = row_by_row(predictor, specimen);
        });
      }
    }
    for (const std::vector<double>& own : outputs) specimen.check(own);
  }
}

TEST_CASE("a predictor counts unknown labels, and refuses a row of the wrong shape") {
  const Predictor predictor(train(table("kind,x,y\na,1,0.5\nb,2,0.7\na,3,0.2\n")).model);
  CHECK(predictor.number_columns() == std::vector<std::string>{"x"});
  CHECK(predictor.label_columns() == std::vector<std::string>{"kind"});
  std::array<double, 1> out{};
  const auto unknown_in = [&](double x, std::string_view kind) {
    return predictor.predict({&x, 1}, {&kind, 1}, out);
  };
  CHECK(unknown_in(1, "a") == 0);
  CHECK(unknown_in(NAN, {}) == 0);
  CHECK(unknown_in(1, "A") == 1);
  check_throws("takes 1 numbers and 1 labels", [&] { predictor.predict({}, {}, out); });
}

}  // namespace
}  // namespace lasius::test
