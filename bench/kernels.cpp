// One network's loss and gradient on one thread, against other libraries and the core's peak.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "learners/dense/dense_objective.hpp"
#include "learners/dense/full_batch_loss.hpp"
#include "peers/network_peers.hpp"
#include "support/report.hpp"

namespace lasius::detail {
namespace baseline {
double burn(float& sink);
}
namespace avx2 {
double burn(float& sink);
}
namespace avx512 {
double burn(float& sink);
}
}  // namespace lasius::detail

namespace lasius::bench {
namespace {

using test::RandomProblem;

constexpr int rounds = 15;

/// The time of one call, as Google Benchmark measures it.
double microseconds(const std::function<double()>& call) {
  struct Collector final : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
      time = runs.front().GetAdjustedRealTime();
    }
    double time = 0;
  } collector;
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it
  benchmark::RegisterBenchmark("call",
                               [&](benchmark::State& state) {
                                 while (state.KeepRunning()) benchmark::DoNotOptimize(call());
                               })
      ->Unit(benchmark::kMicrosecond)
      ->MinTime(0.01);
  benchmark::RunSpecifiedBenchmarks(&collector);
  benchmark::ClearRegisteredBenchmarks();
  return collector.time;
}

LossFunction lasius_loss(const RandomProblem& problem, const detail::RowBlocks& blocks) {
  return [loss = std::make_shared<detail::FullBatchLoss>(
              std::make_unique<detail::DenseObjective>(problem.network, blocks)),
          solution = detail::Solution<float>{{problem.weights.begin(), problem.weights.end()},
                                             detail::AlignedVector<float>(problem.weights.size())},
          stop = detail::StopRule({})](std::span<float> gradient) mutable {
    solution.wants_gradient = !gradient.empty();
    loss->evaluate(std::array{&solution}, stop);
    std::copy_n(solution.gradient.begin(), gradient.size(), gradient.begin());
    return solution.score.value;
  };
}

void check_agreement(const std::string& name, const LossFunction& loss,
                     const RandomProblem& problem) {
  std::vector<double> wanted(problem.weights.size());
  std::vector<float> found(wanted.size());
  const double ratio = loss(found) / problem.loss(problem.weights, wanted);
  std::ranges::sort(found);
  std::ranges::sort(wanted);
  if (std::abs(ratio - 1) > 1e-3 || !std::ranges::equal(found, wanted, [](double a, double b) {
        return std::abs(a - b) < 1e-5;
      })) {
    detail::fail("{} computes another loss or gradient", name);
  }
}

std::vector<MatrixLibrary> libraries() { return {eigen(), openblas(), libxsmm(), onednn()}; }

/// The two arrangements that are fastest in a short trial.
std::vector<LossFunction> best_losses(const RandomProblem& problem, const MatrixLibrary& library,
                                      std::span<float> gradient) {
  constexpr int trials = 3;
  std::multimap<double, LossFunction> by_time;
  const std::size_t rows = problem.targets.size();
  for (const std::size_t block_rows :
       {std::size_t{64}, std::size_t{240}, std::size_t{1'008}, rows}) {
    for (const bool is_by_row : {false, true}) {
      const LossFunction loss = matrix_loss(problem, library, {block_rows, is_by_row});
      if (block_rows > rows || !loss) continue;
      const Samples times =
          interleave(trials, {[&] { return microseconds([&] { return loss(gradient); }); }})
              .front();
      by_time.emplace(times.quantile(0), loss);
    }
  }
  if (by_time.size() < 2) detail::fail("{} cannot do these products", library.name);
  return {by_time.begin()->second, std::next(by_time.begin())->second};
}

/// Microseconds for lasius and each peer, and for the peak to do the same operations.
std::map<std::string, Samples> time_all(const RandomProblem& problem, bool with_gradient) {
  const std::size_t rows = problem.targets.size();
  const detail::RowBlocks blocks = problem.blocks();
  std::vector<float> gradient(with_gradient ? problem.weights.size() : 0);
  std::vector<std::string> names;
  std::vector<Contender> contenders;
  const auto enter = [&](const std::string& name, const LossFunction& loss) {
    check_agreement(name, loss, problem);
    names.push_back(name);
    contenders.emplace_back([&, loss] { return microseconds([&] { return loss(gradient); }); });
  };
  // Two operations for each multiply-add of the matrix products, and none for anything else.
  const std::vector<std::size_t>& layers = problem.network.widths();
  const std::size_t products =
      problem.weights.size() + (with_gradient ? problem.weights.size() + layers[1] * layers[2] : 0);
  const auto operations = static_cast<double>(2 * rows * products);
  const std::map<std::string, double (*)(float&)> burners{{"baseline", detail::baseline::burn},
                                                          {"avx2", detail::avx2::burn},
                                                          {"avx512", detail::avx512::burn}};
  float sink = 0;
  enter("lasius", lasius_loss(problem, blocks));
  names.emplace_back("peak");
  contenders.emplace_back([&, burn = burners.at(detail::kernels().name)] {
    return microseconds([&] { return burn(sink); }) * operations / burn(sink);
  });
  for (const MatrixLibrary& library : libraries()) {
    for (const LossFunction& loss : best_losses(problem, library, gradient))
      enter(library.name, loss);
  }
  enter("FANN", fann_loss(problem));

  const std::vector<Samples> samples = interleave(rounds, contenders);
  std::map<std::string, Samples> best;  // a peer counts in its best arrangement
  for (std::size_t i = 0; i < names.size(); ++i) {
    Samples& entry = best.emplace(names[i], samples[i]).first->second;
    entry = faster(entry, samples[i]);
  }
  return best;
}

void measure_pass(Sheet& sheet, bool with_gradient) {
  const std::vector<std::pair<std::size_t, std::vector<std::size_t>>> shapes{
      {135, {4, 7, 3}},   {691, {8, 10, 2}},    {862, {27, 29, 2}},
      {486, {79, 81, 2}}, {2'079, {19, 26, 7}}, {18'000, {16, 42, 26}}};
  const std::vector<std::string> peers{"Eigen", "OpenBLAS", "LIBXSMM", "oneDNN", "FANN"};
  std::vector<Row> table;
  std::vector<Samples> leads;
  for (const auto& [rows, layers] : shapes) {
    auto time = time_all({{layers, Activation::logistic, detail::Head::logistic_squared}, rows},
                         with_gradient);
    const Samples& ours = time["lasius"];
    Row row{fmt::format("{} x {}-{}-{}", rows, layers[0], layers[1], layers[2]), ours,
            time["peak"] / ours * 100};
    Samples best = time[peers.front()];
    for (const std::string& peer : peers) {
      row.emplace_back(time[peer] / ours);
      best = faster(best, time[peer]);
    }
    row.emplace_back(leads.emplace_back(best / ours));
    table.push_back(std::move(row));
  }
  std::vector<std::string> columns{"rows x network", "microseconds", "% of peak"};
  for (const std::string& peer : peers) columns.push_back("x " + peer);
  table.emplace_back(columns.size(), "").front() = "geometric mean";
  table.back().emplace_back(geometric_mean(leads));
  columns.emplace_back("x the best");
  sheet.table(with_gradient ? "Loss and gradient" : "Loss", columns, table);
}

}  // namespace

void measure(Sheet& sheet) {
  for (const MatrixLibrary& library : libraries()) sheet.version(library.name, library.version);
  sheet.version("FANN", LASIUS_FANN_VERSION);
  detail::Workers(1).run([&] {
    measure_pass(sheet, false);
    measure_pass(sheet, true);
  });
}

}  // namespace lasius::bench
