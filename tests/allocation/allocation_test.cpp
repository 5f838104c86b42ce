// These tests replace operator new, so they have a program of their own. ASan replaces it too.
#ifndef __SANITIZE_ADDRESS__

#include <atomic>
#include <cstdlib>
#include <new>

#include "core/aligned.hpp"
#include "support/model_zoo.hpp"
#include "support/random_problem.hpp"
#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace {

std::atomic<std::size_t> allocations = 0;

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  const auto unit = static_cast<std::size_t>(alignment);
  void* memory = std::aligned_alloc(unit, lasius::detail::round_up(size + 1, unit));
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(std::size_t size) {
  return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace lasius::test {
namespace {

TEST_CASE("a generation in the steady state allocates nothing") {
  const RandomProblem problem({{20, 1}, Activation::tanh, detail::Head::linear_squared}, 3'000);
  const Dataset data = Dataset::regression(problem.inputs, problem.targets);
  for (const std::size_t threads : {1U, 2U}) {
    std::size_t warm = 0;
    std::size_t last = 0;
    const auto watch = [&](const Progress& progress) {
      (progress.generation == 20 ? warm : last) = allocations;
      return Next::proceed;
    };
    const RunOptions run{
        .threads = threads, .max_generations = 150, .stall = 0, .on_generation = watch};
    train(data, {.solver = {.method = AcoRg{}, .run = run}});
    CHECK(warm > 0);
    CHECK(last == warm);
  }
}

TEST_CASE("an epoch in the steady state allocates nothing") {
  const Dataset data = shop_classes(6'000);
  for (const std::size_t threads : {1U, 2U}) {
    std::size_t warm = 0;
    std::size_t last = 0;
    const auto watch = [&](const Progress& progress) {
      (progress.generation == 2 ? warm : last) = allocations;
      return Next::proceed;
    };
    const RunOptions run{.threads = threads, .stall = 0, .on_generation = watch};
    train(data, {.solver = {.local_search = Adam{.epochs = 6}, .run = run}, .networks = 1});
    CHECK(warm > 0);
    CHECK(last == warm);
  }
}

TEST_CASE("a predictor allocates nothing, from its first row on") {
  for (const Specimen& specimen : model_zoo()) {
    const Predictor predictor(specimen.model);
    const SlottedRow row = specimen.row(0);
    const std::vector<std::string_view> labels(row.labels.begin(), row.labels.end());
    std::vector<double> out(predictor.output_names().size());
    const std::size_t before = allocations;
    predictor.predict(row.numbers, labels, out);
    const std::size_t after = allocations;
    CHECK(after == before);
  }
}

}  // namespace
}  // namespace lasius::test

#endif
