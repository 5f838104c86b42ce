// The first generation's ants build from nothing, and the best become guides. From then on each
// guide leads ants of its own, as one task. Every few of the budget's epochs the trails evaporate
// and the guides deposit, so that the trails are a mean of recent guides. Now and then the worst
// guides give way to the best.
#include "graph/guided_search.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <vector>

#include "core/checks.hpp"
#include "core/files.hpp"
#include "core/json_file.hpp"
#include "core/parallel.hpp"
#include "lasius/system.hpp"

namespace lasius::detail {
namespace {

constexpr JsonFormat walk_checkpoint_format{"walk-checkpoint", 1};
constexpr Seconds time_between_saves{5};
constexpr std::size_t epochs = 1'000;

double share_of(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1));
}

class GuidedSearch {
 public:
  GuidedSearch(const Walk& walk, GraphTrails& trails, const GraphOptions& options, StopRule& stop)
      : walk_(walk), trails_(trails), options_(options), run_(stop.options()), stop_(stop) {}

  Result<Path> run() {
    if (!open_checkpoint()) begin();
    Stopwatch since_saving;
    while (!stop_.done()) {
      lead_ants(options_.method.ants);
      end_epochs();
      record();
      if (since_saving.elapsed() < time_between_saves) continue;
      save();
      since_saving = {};
    }
    save();
    Result<Path> result{.best = Origin::path_of(best_),
                        .value = best_.cost,
                        .feasible = best_.feasible && !best_.failed()};
    stop_.describe(result);
    return result;
  }

 private:
  /// The first generation, as one ant for each of many empty guides.
  void begin() {
    guides_.resize(std::min(options_.method.ants, stop_.allowance()));
    AntState first(&trails_);
    if (!options_.start.empty()) {
      first.walk_along(walk_, options_.start);
      stop_.count(1, first.walked.failed() ? 1 : 0);
      guides_.pop_back();
    }
    lead_ants(1);
    const double breadth = guides_.empty() ? 1 : guides_.front().breadth;
    if (!options_.start.empty()) guides_.emplace(guides_.begin())->adopt(first.walked);
    std::ranges::stable_sort(guides_, [](const Guide& one, const Guide& other) {
      return one.current.beats(other.current);
    });
    const std::size_t built = guides_.size();
    guides_.resize(options_.method.guides.value_or(default_guides()));
    for (std::size_t g = 1; g < guides_.size(); ++g) {
      if (g >= built || !options_.start.empty())
        guides_[g].adopt(guides_[options_.start.empty() ? g % built : 0].current);
    }
    Random random(run_.seed);
    for (Guide& guide : guides_) {
      guide.breadth = breadth;
      std::ranges::generate(guide.turns, [&] { return random.bits(); });
    }
    record();
  }

  /// One long chain beats several short ones, so each guide must get many walks for each step. A
  /// search against the clock has no fixed result anyway, and can suit the threads.
  [[nodiscard]] std::size_t default_guides() const {
    constexpr std::size_t most_guides = 64;
    constexpr std::size_t walks_a_step = 500;
    if (run_.max_generations) return 1;
    if (!run_.max_evaluations) return run_.concurrent_calls ? worker_count() : 1;
    const std::size_t steps = guides_.front().current.as_guide().size() + 1;
    return std::clamp<std::size_t>(*run_.max_evaluations / (walks_a_step * steps), 1, most_guides);
  }

  [[nodiscard]] double progress() const {
    double share = 0;
    if (run_.max_evaluations) share = share_of(stop_.counts().evaluations, *run_.max_evaluations);
    if (run_.max_generations)
      share = std::max(share, share_of(stop_.counts().batches, *run_.max_generations));
    if (!run_.time_limit) return std::min(share, 1.0);
    // Beside a count, the clock gets a start, so that a limit that is never near changes nothing.
    const double start = run_.max_evaluations || run_.max_generations ? -0.1 : resumed_progress_;
    share = std::max(share, std::lerp(start, 1.0, watch_.elapsed() / *run_.time_limit));
    return share < 1 ? share : 1;
  }

  void lead_ants(std::size_t ants) {
    outings_.clear();
    std::size_t allowance = stop_.allowance();
    const double now = progress();
    const double expected_walks =
        share_of(stop_.counts().evaluations + 1, guides_.size()) / std::max(now, 1e-9);
    for (std::size_t g = 0; g < guides_.size(); ++g) {
      outings_.push_back({.ants = std::min(ants, allowance),
                          .key = stream_key(run_.seed, stop_.counts().batches, g),
                          .progress = now,
                          .expected_walks = expected_walks});
      // The first ants are ever greedier, since a short search needs a good start.
      if (stop_.counts().batches == 0)
        outings_.back().greed = std::sqrt(share_of(g, guides_.size() - 1));
      allowance -= outings_.back().ants;
    }
    if (options_.dispatch) {
      lead_elsewhere();
    } else {
      lead_here();
    }
    for (const Outing& outing : outings_) stop_.count(outing.walks, outing.failures);
  }

  void lead_here() {
    while (ants_.size() < guides_.size()) ants_.emplace_back(&trails_);
    // An infinite estimate of the work asks for all threads, and 0 for this one alone.
    const double nanoseconds = run_.concurrent_calls && guides_.size() > 1 ? HUGE_VAL : 0;
    parallel_for(guides_.size(), nanoseconds, [&](std::size_t g) {
      Outing outing = outings_[g];
      guides_[g].lead(walk_, ants_[g], outing,
                      [&] { return stop_.may_evaluate(g + outing.walks); });
      outings_[g] = outing;
    });
  }

  void lead_elsewhere() {
    std::vector<std::string> jobs;
    Json job{{"trails", trails_.saved()}};
    for (std::size_t g = 0; g < guides_.size(); ++g) {
      job.update({{"guide", guides_[g].saved()},
                  {"ants", outings_[g].ants},
                  {"key", outings_[g].key},
                  {"progress", outings_[g].progress},
                  {"expected_walks", outings_[g].expected_walks},
                  {"greed", outings_[g].greed}});
      jobs.push_back(job.dump());
    }
    options_.dispatch(in_turn(jobs), [&](std::size_t g, const std::string& text) {
      require(g < jobs.size(), "the number of an answer", g, "that of a job");
      if (text.empty()) return Next::proceed;
      const Json answer = Json::parse(text);
      guides_[g] = Guide::loaded(answer.at("guide"), trails_);
      outings_[g].walks = outings_[g].ants;
      outings_[g].failures = answer.at("failures");
      return stop_.interrupted() ? Next::stop : Next::proceed;
    });
  }

  void end_epochs() {
    const auto now = static_cast<std::size_t>(progress() * epochs);
    // Laying trails is serial, and with a quick walk takes as long as a guide's generation.
    constexpr std::size_t epochs_at_once = 5;
    if (now / epochs_at_once <= epoch_ / epochs_at_once) return;
    constexpr std::size_t epochs_a_selection = 100;
    lay_trails(now - epoch_);
    if (now / epochs_a_selection > epoch_ / epochs_a_selection) replace_worst_guides();
    epoch_ = now;
  }

  void lay_trails(std::size_t passed_epochs) {
    constexpr double memory = 100;  // in epochs
    // At this floor, all unused choices of a step together weigh as much as a settled one.
    const double alternatives = share_of(best_.alternatives, best_.decisions.size());
    const double floor =
        options_.method.floor.value_or(1 / (guides_.front().breadth * alternatives + 1));
    const auto lowest = std::max(static_cast<float>(floor), Pheromone::min_trail);
    const double kept = epoch_ == 0 ? 0 : std::exp(-static_cast<double>(passed_epochs) / memory);
    const double laid = 1 - std::exp(-static_cast<double>(passed_epochs) / memory);
    for (TrailTable* table : trails_.tables()) {
      table->evaporate(static_cast<float>(kept), lowest, Pheromone::max_trail);
      for (const Guide& guide : guides_)
        table->update_path(guide.current.path, 1,
                           static_cast<float>(laid / static_cast<double>(guides_.size())));
    }
  }

  void replace_worst_guides() {
    std::vector<Guide*> ranked;
    ranked.reserve(guides_.size());
    for (Guide& guide : guides_) ranked.push_back(&guide);
    std::ranges::stable_sort(ranked, [](const Guide* one, const Guide* other) {
      return one->current.beats(other->current);
    });
    const std::size_t replaced = (ranked.size() + 2) / 4;
    for (std::size_t rank = 0; rank < replaced; ++rank)
      ranked[ranked.size() - 1 - rank]->adopt(ranked[rank]->current);
  }

  bool take_best() {
    bool improved = false;
    for (const Guide& guide : guides_) {
      if (!guide.best.beats(best_)) continue;
      best_ = guide.best;
      improved = true;
    }
    return improved;
  }

  void record() {
    const bool improved = take_best();
    stop_.record({.improved = improved,
                  .reached_goal = best_.feasible && run_.stop_at >= best_.cost,
                  .best_value = best_.cost});
  }

  [[nodiscard]] Json fingerprints() const {
    const Graph& graph = trails_.graph;
    return {{"seed", run_.seed},
            {"states", graph.states},
            {"choices", graph.choices},
            {"trails", static_cast<int>(graph.trails)}};
  }

  void save() const {
    if (options_.checkpoint.empty()) return;
    const StopRule::Counts& counts = stop_.counts();
    Json json = walk_checkpoint_format.begin();
    json.update({{"fingerprints", fingerprints()},
                 {"generations", counts.batches},
                 {"evaluations", counts.evaluations},
                 {"failures", counts.failures},
                 {"stalled", counts.stalled},
                 {"epoch", epoch_},
                 {"best", Guide{.current = {}, .best = best_}.saved()},
                 {"trails", trails_.saved()}});
    for (const Guide& guide : guides_) json["guides"].push_back(guide.saved());
    replace_file(options_.checkpoint, to_text(json));
  }

  /// Returns whether there was one to go on from.
  bool open_checkpoint() {
    const std::filesystem::path& path = options_.checkpoint;
    if (path.empty()) return false;
    check_writable(path);
    if (!std::filesystem::exists(path)) return false;
    if (!options_.resume)
      fail<OptionError>("the checkpoint {} exists: resume from it, or remove it", path.string());
    const std::string text = read_file(path);
    try {
      walk_checkpoint_format.parse(text, [&](const Json& json) { load(json); });
    } catch (const Error& error) {
      fail("{}: {}", path.string(), error.what());
    }
    confirm_best();
    stop_.resume(run_);
    return true;
  }

  void load(const Json& json) {
    const Json own = fingerprints();
    for (const auto& [part, print] : own.items()) {
      if (json.at("fingerprints").at(part) != print)
        fail("the checkpoint differs from this search in its {}", part);
    }
    stop_.counts() = {json.at("generations"), json.at("evaluations"), json.at("failures"),
                      json.at("stalled")};
    trails_.load(json.at("trails"));
    best_ = Guide::loaded(json.at("best"), trails_).best;
    for (const Json& guide : json.at("guides")) guides_.push_back(Guide::loaded(guide, trails_));
    walk_checkpoint_format.expect(!guides_.empty(), "it has no guide");
    // A search that had cooled to its end warms up again.
    constexpr std::size_t latest_start = epochs * 9 / 10;
    const std::size_t epoch = json.at("epoch");
    resumed_progress_ = share_of(epoch > latest_start ? epochs / 2 : epoch, epochs);
    epoch_ = std::min(epoch, static_cast<std::size_t>(progress() * epochs));
  }

  /// Costs of another problem would outlive their solutions.
  void confirm_best() {
    if (best_.failed()) return;
    AntState ant(&trails_);
    ant.walk_along(walk_, Origin::path_of(best_));
    if (ant.walked.cost != best_.cost)
      fail("{}: its best solution cost {}, and this walk gives {}", options_.checkpoint.string(),
           best_.cost, ant.walked.cost);
  }

  const Walk& walk_;
  GraphTrails& trails_;
  const GraphOptions& options_;
  const RunOptions& run_;
  StopRule& stop_;
  Stopwatch watch_;
  double resumed_progress_ = 0;
  std::size_t epoch_ = 0;
  std::vector<Guide> guides_;
  std::vector<Outing> outings_;  ///< One for each guide, like the next.
  std::deque<AntState> ants_;
  Walked best_;
};

}  // namespace

Result<Path> search_with_guides(const Walk& walk, GraphTrails& trails, const GraphOptions& options,
                                StopRule& stop) {
  return GuidedSearch(walk, trails, options, stop).run();
}

std::string answer_guide_job(const Walk& walk, GraphTrails& trails, const std::string& job) {
  const Json json = Json::parse(job);
  trails.load(json.at("trails"));
  Guide guide = Guide::loaded(json.at("guide"), trails);
  Outing outing{.ants = json.at("ants"),
                .key = json.at("key"),
                .progress = json.at("progress"),
                .expected_walks = json.at("expected_walks"),
                .greed = json.at("greed")};
  AntState ant(&trails);
  guide.lead(walk, ant, outing, [] { return true; });
  return Json{{"guide", guide.saved()}, {"failures", outing.failures}}.dump();
}

}  // namespace lasius::detail
