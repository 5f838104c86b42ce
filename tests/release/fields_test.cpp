// Programs fill in the option structs by name or by position, so a field may only be appended.
#include <cstddef>
#include <cstdint>

#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Whether these are the first fields of their struct, in this order and with none between them.
template <class Struct, class... Fields>
bool begins_with(Fields Struct::*... fields) {
  const Struct object{};
  auto end_of_previous = reinterpret_cast<std::uintptr_t>(&object);
  const auto comes_next = [&]<class Field>(const Field& field) {
    const auto address = reinterpret_cast<std::uintptr_t>(&field);
    const bool adjacent = address >= end_of_previous && address < end_of_previous + alignof(Field);
    end_of_previous = address + sizeof(Field);
    return adjacent;
  };
  // A small field could hide in the padding, but it would shift the initialisers after it.
  constexpr bool fills_by_position = requires { Struct{Fields{}...}; };
  return fills_by_position && (comes_next(object.*fields) && ...);
}

TEST_CASE("the check of field order sees a field that was moved or inserted") {
  struct Sample {
    bool first = false;
    bool in_padding = false;
    std::string text{};
    double second = 0;
    double third = 0;
  };
  using T = Sample;
  CHECK(begins_with(&T::first, &T::in_padding, &T::text, &T::second));
  CHECK_FALSE(begins_with(&T::first, &T::text));
  CHECK_FALSE(begins_with(&T::first, &T::in_padding, &T::text, &T::third));
  CHECK_FALSE(begins_with(&T::first, &T::in_padding, &T::text, &T::third, &T::second));
}

TEST_CASE("the structs that programs fill in begin with the fields of release 0.1.0") {
  {
    using T = RunOptions;
    CHECK(begins_with(&T::seed, &T::threads, &T::concurrent_calls, &T::max_evaluations,
                      &T::max_generations, &T::stall, &T::time_limit, &T::stop_at, &T::cancel,
                      &T::on_generation));
  }
  CHECK(begins_with(&Hybrid::archive_size, &Hybrid::ants));
  {
    using T = AcoR;
    CHECK(begins_with(&T::archive_size, &T::ants, &T::locality, &T::spread));
  }
  {
    using T = AcoRg;
    CHECK(begins_with(&T::archive_size, &T::ants, &T::locality, &T::spread, &T::plain_share,
                      &T::step_floor));
  }
  CHECK(begins_with(&Lbfgs::steps, &Lbfgs::memory));
  CHECK(begins_with(&Scg::steps));
  CHECK(begins_with(&LevenbergMarquardt::steps));
  {
    using T = SolverOptions;
    CHECK(begins_with(&T::method, &T::local_search, &T::run, &T::start, &T::maximize,
                      &T::equality_tolerance));
  }
  CHECK(begins_with(&Range::lower, &Range::upper));
  {
    using T = Evaluation;
    CHECK(begins_with(&T::value, &T::at_most_zero, &T::equal_zero, &T::remembered));
  }
  {
    using T = Column;
    CHECK(begins_with(&T::name, &T::type, &T::values, &T::labels));
  }
  {
    using T = Roles;
    CHECK(begins_with(&T::target, &T::weight, &T::group));
  }
  {
    using T = Dialect;
    CHECK(begins_with(&T::separator, &T::header, &T::decimal, &T::skip));
  }
  {
    using T = Reading;
    CHECK(begins_with(&T::format, &T::dialect, &T::notices));
  }
  {
    using T = ReadOptions;
    CHECK(begins_with(&T::target, &T::ignore, &T::task, &T::categorical, &T::numeric, &T::weight,
                      &T::group, &T::dialect));
  }
  {
    using T = TrainOptions;
    CHECK(begins_with(&T::hidden, &T::solver, &T::recipe, &T::activation, &T::loss, &T::scaling,
                      &T::decay, &T::validation_folds, &T::networks, &T::metric, &T::costs,
                      &T::class_weights, &T::balance_classes));
  }
  CHECK(begins_with(&CrossValidation::folds, &CrossValidation::repeats));
  CHECK(begins_with(&Holdout::share, &Holdout::repeats));
  CHECK(begins_with(&Bootstrap::samples));
  CHECK(begins_with(&Step::state, &Step::choice));
  {
    using T = Graph;
    CHECK(begins_with(&T::states, &T::choices, &T::heuristic, &T::trails, &T::symmetric,
                      &T::candidates, &T::dead_end_penalty));
  }
  {
    using T = GraphMethod;
    CHECK(begins_with(&T::ants, &T::trail_power, &T::heuristic_power, &T::greed, &T::evaporation,
                      &T::deposit, &T::level, &T::floor, &T::reset_after, &T::local_evaporation,
                      &T::wave));
  }
  {
    using T = GraphOptions;
    CHECK(begins_with(&T::method, &T::run, &T::start));
  }
  {
    using T = Tsp;
    CHECK(begins_with(&T::points, &T::distance, &T::costs, &T::names, &T::fixed_edges, &T::open,
                      &T::first, &T::last, &T::notices));
  }
  CHECK(begins_with(&Focused::ants));
  {
    using T = TspOptions;
    CHECK(begins_with(&T::method, &T::local_search, &T::run, &T::start, &T::candidates));
  }
  {
    using T = Qap;
    CHECK(begins_with(&T::size, &T::flows, &T::distances));
  }
  {
    using T = QapOptions;
    CHECK(begins_with(&T::method, &T::local_search, &T::run, &T::start));
  }
  {
    using T = Baskets;
    CHECK(begins_with(&T::names, &T::contents, &T::notices));
  }
  {
    using T = MiningOptions;
    CHECK(begins_with(&T::min_count, &T::min_support, &T::min_confidence, &T::max_length,
                      &T::max_results, &T::threads));
  }
}

TEST_CASE("those that release 0.2.0 added or extended begin with its fields") {
  {
    using T = Adam;
    CHECK(begins_with(&T::epochs, &T::batch, &T::rate, &T::weight_decay, &T::dropout));
  }
  {
    using T = SolverOptions;
    CHECK(begins_with(&T::method, &T::local_search, &T::run, &T::start, &T::maximize,
                      &T::equality_tolerance, &T::costly, &T::noisy, &T::objectives,
                      &T::asynchronous));
  }
  {
    using T = Evaluation;
    CHECK(begins_with(&T::value, &T::at_most_zero, &T::equal_zero, &T::remembered, &T::objectives,
                      &T::residuals));
  }
  {
    using T = Condition;
    CHECK(begins_with(&T::variable, &T::values));
  }
  {
    using T = Column;
    CHECK(begins_with(&T::name, &T::type, &T::values, &T::labels, &T::is_time));
  }
  {
    using T = Roles;
    CHECK(begins_with(&T::target, &T::weight, &T::group, &T::order));
  }
  {
    using T = Dialect;
    CHECK(begins_with(&T::separator, &T::header, &T::decimal, &T::skip, &T::encoding, &T::missing));
  }
  {
    using T = ReadOptions;
    CHECK(begins_with(&T::target, &T::ignore, &T::task, &T::categorical, &T::numeric, &T::weight,
                      &T::group, &T::dialect, &T::order));
  }
  {
    using T = TrainOptions;
    CHECK(begins_with(&T::hidden, &T::solver, &T::recipe, &T::activation, &T::loss, &T::scaling,
                      &T::decay, &T::validation_folds, &T::networks, &T::metric, &T::costs,
                      &T::class_weights, &T::balance_classes, &T::designs, &T::designer,
                      &T::max_weights, &T::design_from, &T::checkpoint, &T::resume, &T::deal,
                      &T::positive, &T::from));
  }
  {
    using T = PredictOptions;
    CHECK(begins_with(&T::threads, &T::threshold, &T::positive, &T::interval));
  }
  {
    using T = PredictFileOptions;
    CHECK(begins_with(&T::dialect, &T::copied, &T::prediction));
  }
  {
    using T = ScoreOptions;
    CHECK(begins_with(&T::threads, &T::threshold, &T::positive, &T::costs));
  }
  {
    using T = ExplainOptions;
    CHECK(begins_with(&T::seed, &T::threads, &T::repeats, &T::rows));
  }
}

}  // namespace
}  // namespace lasius::test
