#include "learners/lookup/epoch_descent.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/random.hpp"
#include "core/stop_rule.hpp"
#include "learners/lookup/lookup_scorer.hpp"

namespace lasius::detail {
namespace {

/// The learning rate rises over this share of the steps, and falls linearly to 0 from the next.
constexpr double warm_up_ends = 0.03;
constexpr double fall_begins = 0.1;
constexpr double most_warm_up_steps = 100;

/// How often per epoch the weights enter their moving average, and set the features' rates.
constexpr std::size_t samples_an_epoch = 8;
/// The moving average mostly reflects the last 1 / this of the samples so far.
constexpr double average_recency = 5;

/// A later epoch is kept unless its loss is more than this times the best, since so small a
/// difference on the held-out rows is noise.
constexpr double tolerated_loss_ratio = 1 + 0.002;

// Each epoch that does not improve multiplies the weight decay, and each that does undoes a part.
constexpr double decay_growth = 1.33;
constexpr double overfitting_relief = 0.3;
constexpr double most_overfitting = 6;

/// The learning rate's share of its peak. It follows the clock if time would run out first.
class RateSchedule {
 public:
  RateSchedule(double steps, std::optional<Seconds> time_limit)
      : steps_(steps), time_limit_(time_limit) {}

  double share_at(std::size_t step) {
    const auto taken = static_cast<double>(step);
    double progress = taken / steps_;
    if (time_limit_) {
      const double time_share = watch_.elapsed() / *time_limit_;
      is_hurried_ = is_hurried_ || time_share > std::max(progress, fall_begins);
      if (is_hurried_) progress = std::max(progress, time_share);
    }
    const double warm_up = (taken + 1) / std::min(warm_up_ends * steps_, most_warm_up_steps);
    const double fall = (1 - progress) / (1 - fall_begins);
    return std::clamp(std::min(warm_up, fall), 0.0, 1.0);
  }

  /// Whether the clock has shaped the schedule.
  [[nodiscard]] bool is_hurried() const { return is_hurried_; }

 private:
  double steps_;
  std::optional<Seconds> time_limit_;
  Stopwatch watch_;
  bool is_hurried_ = false;
};

/// A polynomial-decay average of the weights (Shamir and Zhang, 2013), whose window grows with the
/// steps. It sheds the noise of the batches, and soon forgets the start.
class WeightAverage {
 public:
  explicit WeightAverage(LookupWeights start) : mean_(std::move(start)) {}

  void add(const LookupWeights& weights) {
    ++samples_;
    const double gain = (average_recency + 1) / (samples_ + average_recency);
    kernels().move_average(mean_.data(), weights.data(), mean_.size(), static_cast<float>(gain));
  }

  [[nodiscard]] const LookupWeights& mean() const { return mean_; }

 private:
  LookupWeights mean_;
  double samples_ = 0;
};

double total_weight(const LookupExamples& examples, std::span<const std::uint32_t> chosen) {
  double total = 0;
  for (const std::uint32_t example : chosen) total += examples.weights[example];
  return total;
}

/// The tasks of a step pass the weights and the batch from core to core. A step of under 80
/// microseconds took longer on two cores than on one.
bool is_worth_sharing(const LookupNetwork& network, std::size_t batch) {
  constexpr double nanoseconds_a_looked_up_weight = 0.125;
  constexpr double nanoseconds_a_layer_weight = 0.04;
  constexpr double least_nanoseconds = 80'000;
  const std::size_t looked_up = network.features()->positions() * network.table().width;
  const std::size_t in_layers =
      network.weight_count() - network.table().count * network.table().width;
  const double a_row = nanoseconds_a_looked_up_weight * static_cast<double>(looked_up) +
                       nanoseconds_a_layer_weight * static_cast<double>(in_layers);
  return a_row * static_cast<double>(batch) >= least_nanoseconds;
}

class EpochDescent {
 public:
  EpochDescent(const LookupProblem& problem, const ExampleSplit& split, const DescentPlan& plan,
               const RunOptions& run, const DescentExtras& extras)
      : plan_(plan),
        extras_(extras),
        stop_(run),
        random_(run.seed),
        order_(split.train),
        batches_(ceil_div(order_.size(), plan.batch)),
        has_long_steps_(is_worth_sharing(problem.network, plan.batch)),
        schedule_(plan.epochs ? static_cast<double>(*plan.epochs * batches_) : HUGE_VAL,
                  run.time_limit),
        adam_(problem,
              extras.start != nullptr ? *extras.start : first_weights(problem, random_.bits()),
              plan.batch),
        average_(adam_.weights()),
        validates_(!split.held_out.empty()),
        scored_(validates_ ? split.held_out : split.train),
        scored_weight_(total_weight(problem.examples, scored_)),
        scorer_(problem.network, problem.examples, scored_),
        best_{{.best = adam_.weights(), .value = HUGE_VAL}} {
    constexpr std::size_t most_reserved = 10'000;
    best_.errors.reserve(std::min(plan.epochs.value_or(most_reserved), most_reserved) + 1);
  }

  Descent run(const SpareThreads& has_spare_threads) && {
    evaluate();
    while (!stop_.done()) {
      run_epoch(has_spare_threads);
      evaluate();
    }
    stop_.describe(best_);
    if (schedule_.is_hurried() && !was_interrupted(best_.reason)) {
      best_.reason = StopReason::time_limit;
    }
    return std::move(best_);
  }

 private:
  /// The batches differ in size by one example at most.
  void run_epoch(const SpareThreads& has_spare_threads) {
    random_.shuffle(order_);
    const std::size_t steps_a_sample = ceil_div(batches_, samples_an_epoch);
    for (std::size_t batch = 0; batch < batches_ && !stop_.interrupted(); ++batch) {
      const std::size_t begin = batch * order_.size() / batches_;
      const std::size_t end = (batch + 1) * order_.size() / batches_;
      adam_.step(std::span(order_).subspan(begin, end - begin),
                 {.rate = plan_.rate * schedule_.share_at(steps_++),
                  .weight_decay = plan_.weight_decay * std::pow(decay_growth, overfitting_),
                  .dropout = plan_.dropout,
                  .dropout_key = plan_.dropout > 0 ? random_.bits() : 0,
                  .as_tasks = has_long_steps_ && has_spare_threads()});
      if ((batch + 1) % steps_a_sample == 0 && batch + 1 < batches_) sample_weights();
    }
    sample_weights();
  }

  void sample_weights() {
    average_.add(adam_.weights());
    adam_.update_relevance();
  }

  void evaluate() {
    const double loss = scorer_.loss(average_.mean().data()) / scored_weight_;
    const bool has_failed = !std::isfinite(loss);
    const double error = extras_.error_of && !has_failed ? extras_.error_of(average_.mean()) : loss;
    const bool improved = !has_failed && error < best_.value;
    overfitting_ += improved ? -overfitting_relief : 1;
    overfitting_ = std::clamp(overfitting_, 0.0, most_overfitting);
    if (improved) best_.value = error;
    if (!has_failed && error <= best_.value * tolerated_loss_ratio) best_.best = average_.mean();
    best_.errors.push_back(error);
    stop_.count(1, has_failed ? 1 : 0);
    stop_.record({.improved = improved, .best_value = best_.value});
    if (!stop_.done() && is_hopeless(loss)) stop_.finish(StopReason::stall);
  }

  [[nodiscard]] bool is_hopeless(double loss) const {
    constexpr std::size_t epochs_for_one_of_trial = 4;
    constexpr double hopeless_ratio = 4;
    const bool is_tried =
        plan_.epochs && best_.errors.size() > *plan_.epochs / epochs_for_one_of_trial + 1;
    return is_tried && loss > hopeless_ratio * plan_.rival_loss;
  }

  const DescentPlan& plan_;
  const DescentExtras& extras_;
  StopRule stop_;
  Random random_;
  std::vector<std::uint32_t> order_;
  std::size_t batches_;  ///< The number of batches in an epoch.
  bool has_long_steps_;
  RateSchedule schedule_;
  AdamDescent adam_;
  WeightAverage average_;
  bool validates_;
  std::span<const std::uint32_t> scored_;
  double scored_weight_;
  LookupScorer scorer_;
  Descent best_;
  std::size_t steps_ = 0;
  double overfitting_ = 0;  ///< Counts the recent epochs that did not improve.
};

}  // namespace

Descent descend(const LookupProblem& problem, const ExampleSplit& split, const DescentPlan& plan,
                const RunOptions& run, const SpareThreads& has_spare_threads,
                const DescentExtras& extras) {
  return EpochDescent(problem, split, plan, run, extras).run(has_spare_threads);
}

}  // namespace lasius::detail
