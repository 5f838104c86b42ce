// The ant that a user's walk steers. It draws each choice by the rule in graph/choice.hpp, or
// follows a guide or a given path.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "graph/ant_state.hpp"
#include "graph/choice.hpp"
#include "simd/dispatch.hpp"

namespace lasius {
namespace detail {
namespace {

/// A walk no longer goes as it went in its search.
struct LostOrigin : std::exception {};

void check_range(std::string_view what, std::span<const int> indices, std::size_t count) {
  if (indices.empty()) fail<OptionError>("an ant was given no {}; call dead_end instead", what);
  unsigned largest = 0;
  for (const int index : indices) largest = std::max(largest, static_cast<unsigned>(index));
  if (largest >= count) {
    fail<OptionError>(
        "an ant was given the {0} {1}, but the graph's {0}s are 0 to {2}, since '{0}s' is {3}",
        what, static_cast<int>(largest), count - 1, count);
  }
}

}  // namespace

AntState::AntState(const GraphTrails* own_trails) : trails(own_trails), guide_follower(trails) {}

void AntState::run(const Walk& walk, Lead lead, std::uint64_t random_key) {
  lead_ = lead;
  walked.clear();
  walked.decisions.clear();
  walked.inherited.clear();
  walked.random_key = random_key;
  walked.used_random = walked.replaced = has_inherited = false;
  walked.kept.reset();
  own_stream = Random(random_key);
  dead_ends = decisions_in_path = 0;
  guide_follower.end();

  Ant ant(*this);
  walked.cost = walk.walk_(ant);
  complete_path();
  if (has_inherited && !walked.replaced && dead_ends == 0 && !walked.failed())
    fail<OptionError>("a walk that calls inherit must give its whole solution to replace");
  walked.feasible = dead_ends == 0;
  // Without a penalty the cost becomes NaN, which discards the ant.
  walked.dead_end_penalty = lead == Lead::origin ? earlier_->dead_end_penalty : 0;
  if (trails != nullptr) walked.dead_end_penalty = trails->graph.dead_end_penalty.value_or(NAN);
  if (!walked.feasible) walked.cost += static_cast<double>(dead_ends) * walked.dead_end_penalty;
}

void AntState::walk_freely(const Walk& walk, Random stream, double greed) {
  greed_ = greed;
  random_ = stream;
  run(walk, Lead::trails, stream_key(stream.bits(), 0));
}

void AntState::walk_behind(const Walk& walk, const Walked& guide, Turn turn, Random stream) {
  random_ = stream;
  earlier_ = &guide;
  turn_ = turn;
  greed_ = 0;
  // The walk's own numbers may be part of its solution, or only the order of its work.
  const bool repeats_numbers =
      guide.used_random && guide.inherited.empty() && random_.uniform() < 0.5;
  run(walk, Lead::guide, repeats_numbers ? guide.random_key : random_.bits());
}

void AntState::walk_along(const Walk& walk, const Path& path) {
  if (earlier_ = Origin::of(path); earlier_ != nullptr) {
    // A walk that has changed since may still take the steps.
    try {
      run(walk, Lead::origin, earlier_->random_key);
      if (walked.path == path) return;
    } catch (const LostOrigin&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  path_ = &path;
  random_ = Random(0);
  PathFollower& follower = path_follower_.emplace(path);
  run(walk, Lead::path, 0);
  if (walked.replaced) return follower.require_restored(walked.path);
  follower.require_followed_in_order();
  follower.require_used_up();
}

void AntState::complete_path() {
  const Path& decisions = walked.decisions;
  const auto known =
      static_cast<std::ptrdiff_t>(std::exchange(decisions_in_path, decisions.size()));
  walked.path.insert(walked.path.end(), decisions.begin() + known, decisions.end());
}

int AntState::decide(std::span<const int> states, std::span<const int> allowed,
                     std::span<const double> heuristic) {
  const std::size_t any = std::numeric_limits<int>::max();
  const bool is_start = states.data() == &Step::no_state;
  if (!is_start) check_range("state", states, trails != nullptr ? trails->graph.states : any);
  check_range("choice", allowed, trails != nullptr ? trails->graph.choices : any);
  const auto draw_avoiding = [&](std::span<const int> avoided) {
    return draw(states, allowed, heuristic, avoided);
  };
  if (lead_ == Lead::trails) return draw_avoiding({});
  if (lead_ == Lead::guide) {
    if (turn_)
      guide_follower.begin(earlier_->as_guide(), *std::exchange(turn_, std::nullopt), random_);
    return guide_follower.follow(states.back(), allowed, draw_avoiding, random_);
  }
  if (lead_ == Lead::origin) {
    const std::size_t next = walked.decisions.size();
    if (next == earlier_->decisions.size() ||
        std::ranges::count(allowed, earlier_->decisions[next].choice) == 0)
      throw LostOrigin();
    return earlier_->decisions[next].choice;
  }
  // Where the path has no step to follow, the walk goes on at random, as local search may mend it.
  return path_follower_->follow(states, allowed).value_or(allowed[random_.below(allowed.size())]);
}

int AntState::draw(std::span<const int> states, std::span<const int> allowed,
                   std::span<const double> heuristic, std::span<const int> avoided) {
  const std::size_t padded = round_up(allowed.size(), widest_lanes);
  weights_.resize(std::max(weights_.size(), padded));
  std::fill_n(weights_.begin(), padded, 0.F);
  const std::span weights(weights_.data(), allowed.size());
  const bool is_start = states.front() == Step::no_state;
  if (!is_start) trails->weigh(states, allowed, heuristic, weights);
  if (breadth) add_breadth(weights);
  const double greed = std::max(greed_, trails->method.greed);

  // If no choice has any weight, all are alike.
  for (bool is_even = is_start;; is_even = true) {
    if (is_even) std::ranges::fill(weights, 1.F);
    for (const int choice : avoided) {
      for (std::size_t i = 0; i < allowed.size(); ++i)
        weights[i] = allowed[i] == choice ? 0 : weights[i];
    }
    Roulette wheel{.weights = weights.data(), .count = padded, .scratch = weights.data()};
    const std::size_t picked = choose_option(kernels(), wheel, is_even ? 0 : greed, random_,
                                             guide_follower.take_first_uniform());
    if (picked < allowed.size()) return allowed[picked];
    if (is_even) return allowed[random_.below(allowed.size())];
  }
}

/// The perplexity, less the choice that is taken.
void AntState::add_breadth(std::span<const float> weights) {
  const double total = std::reduce(weights.begin(), weights.end(), 0.0);
  double entropy = 0;
  for (const float weight : weights)
    entropy -= weight > 0 ? weight / total * std::log(weight / total) : 0;
  breadth = breadth.value_or(0) + std::expm1(entropy);
}

void AntState::inherit() {
  if (std::exchange(has_inherited, true)) return;
  if (!walked.decisions.empty())
    fail<OptionError>("a walk must call inherit before its first choice");
  if (lead_ == Lead::origin) walked.inherited = earlier_->inherited;
  if (lead_ == Lead::path) walked.inherited.assign(path_->begin(), path_->end());
  if (lead_ != Lead::guide) return;
  ruin_.apply(earlier_->path, *trails, random_, walked.inherited);
  lead_ = Lead::trails;
}

}  // namespace detail

std::shared_ptr<void> Ant::kept_by(const Walk& walk, const Path& path) {
  const detail::Walked* origin = detail::Origin::of(path);
  if (origin != nullptr && origin->kept) return origin->kept;
  detail::AntState ant;
  ant.walk_along(walk, path);
  return ant.walked.kept;
}

int Ant::choose(int state, std::span<const int> allowed, std::span<const double> heuristic) {
  const int choice = state_->guide_follower.follow_plainly(state, allowed);
  if (choice < 0) return choose_by_sum({&state, 1}, allowed, heuristic);
  state_->record(state, choice, allowed.size());
  return choice;
}

int Ant::choose(std::span<const int> states, std::span<const int> allowed,
                std::span<const double> heuristic) {
  state_->complete_path();
  const int choice = choose_by_sum(states, allowed, heuristic);
  // The step from the last state follows as a decision.
  for (const int state : states.first(states.size() - 1))
    state_->walked.path.push_back({state, choice});
  return choice;
}

int Ant::choose_by_sum(std::span<const int> states, std::span<const int> allowed,
                       std::span<const double> heuristic) {
  const int choice = state_->decide(states, allowed, heuristic);
  state_->record(states.back(), choice, allowed.size());
  return choice;
}

int Ant::choose_start(std::span<const int> allowed) {
  return choose_by_sum({&Step::no_state, 1}, allowed);
}

std::size_t Ant::random(std::size_t count) {
  detail::require(count >= 1, "the count to draw below", count, "at least 1");
  state_->walked.used_random = true;
  return state_->own_stream.below(count);
}

const Path& Ant::inherit() {
  state_->inherit();
  return state_->walked.inherited;
}

void Ant::dead_end() { ++state_->dead_ends; }

void Ant::replace(Path path) {
  if (const detail::GraphTrails* trails = state_->trails) {
    for (const Step& step : path) {
      if (trails->contains(step)) continue;
      detail::check_range("choice", {&step.choice, 1}, trails->graph.choices);
      detail::check_range("state", {&step.state, 1}, trails->graph.states);
    }
  }
  state_->decisions_in_path = state_->walked.decisions.size();
  state_->walked.path.swap(path);  // which leaves any origin behind
  state_->walked.replaced = true;
}

const Path& Ant::path() const {
  state_->complete_path();
  return state_->walked.path;
}

void Ant::keep(std::shared_ptr<void> solution) { state_->walked.kept = std::move(solution); }

double replay(const Walk& walk, const Path& path) {
  detail::AntState ant;
  ant.walk_along(walk, path);
  return ant.walked.cost;
}

}  // namespace lasius
