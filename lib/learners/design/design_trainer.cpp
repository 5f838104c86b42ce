#include "learners/design/design_trainer.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <string>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "core/time_shares.hpp"
#include "learners/design/network_jobs.hpp"

namespace lasius::detail {
namespace {

RunOptions labelled_with_design(RunOptions run, std::size_t design) {
  if (!run.on_generation) return run;
  run.on_generation = [callback = std::move(run.on_generation), design](Progress progress) {
    progress.design = design;
    return callback(progress);
  };
  return run;
}

}  // namespace

DesignTrainer::DesignTrainer(const DesignTask& task, SearchGroup& group)
    : task_(task), group_(group), checkpoint_(task) {
  group_.set_limits(task.options.solver.run);
}

Candidate& DesignTrainer::enter(Design design, std::unique_ptr<NetworkSetup> setup) {
  candidates_.push_back(
      {.number = candidates_.size(), .design = std::move(design), .setup = std::move(setup)});
  return candidates_.back();
}

bool DesignTrainer::score(std::span<const Order> orders) {
  if (stop_reason() != StopReason::running) return false;
  const bool is_complete = fill(orders, Need::errors);
  if (is_complete || stop_reason() != StopReason::running) return is_complete;
  if (!group_.time_left()) fail("a design's job was dispatched, and got no answer");
  is_out_of_time_ = true;
  return false;
}

void DesignTrainer::build(std::span<const Order> orders) { fill(orders, Need::weights); }

void DesignTrainer::set_partner(const Candidate& partner) {
  partner_ = fold_outputs(task_, partner);
}

void DesignTrainer::score_with_partner(Job& job) const {
  if (!job.record || job.member >= partner_.size()) return;
  std::array pair{FoldOutputs(1), FoldOutputs{partner_[job.member]}};
  job.candidate->setup->add_outputs(job.record->weights, task_.folded.split_of(job.member).held_out,
                                    pair.front().front());
  job.record->score = task_.error_of(mixed_outputs(pair, std::array{1.0, 1.0}));
}

void DesignTrainer::retire(Candidate& candidate) {
  for (auto& entry : candidate.networks) entry.second.weights = LookupWeights();
  checkpoint_.forget_weights(candidate.design);
}

StopReason DesignTrainer::stop_reason() const {
  if (group_.interruption() != StopReason::running) return group_.interruption();
  const bool has_time = !is_out_of_time_ && group_.time_left() != Seconds(0);
  return has_time ? StopReason::running : StopReason::time_limit;
}

void DesignTrainer::prepare(std::span<const Order> orders) {
  parallel_for(orders.size(), [&](std::size_t o) {
    Candidate& candidate = *orders[o].candidate;
    if (!candidate.setup)
      candidate.setup = std::make_unique<NetworkSetup>(task_.folded, candidate.design);
    candidate.setup->require_memory_for(orders[o].networks);
    const bool is_new = candidate.weights == 0;
    if (!is_new) return;
    const LookupNetwork& network = candidate.setup->network();
    candidate.weights = network.trained_weights() + network.features()->statistics();
    checkpoint_.restore(candidate);
  });
}

bool DesignTrainer::fill(std::span<const Order> orders, Need need) {
  prepare(orders);
  std::vector<Job> jobs;
  for (const auto& [candidate, networks] : orders) {
    for (std::size_t member = 0; member < networks; ++member) {
      const auto known = candidate->networks.find(member);
      const bool is_known = known != candidate->networks.end();
      const bool suffices = is_known && (need == Need::errors || !known->second.weights.empty());
      if (!suffices) jobs.push_back({candidate, member});
    }
  }
  // Only this process can divide the time left, so networks short of time are not dispatched.
  const bool may_hurry = need == Need::weights && group_.time_left();
  const bool dispatches = task_.options.dispatch && !may_hurry && !jobs.empty();
  if (dispatches) train_elsewhere(jobs);
  if (!dispatches || need == Need::weights) train_here(jobs, need);
  parallel_for(jobs.size(), [&](std::size_t j) { score_with_partner(jobs[j]); });

  bool is_complete = true;
  for (Job& job : jobs) {
    if (job.record && (need == Need::weights || !is_unfinished(job.record->reason))) {
      job.candidate->networks[job.member] = std::move(*job.record);
    } else {
      is_complete = false;
    }
  }
  for (const Order& order : orders) {
    if (need == Need::errors || order.candidate->folds == 0)
      order.candidate->scored_at = group_.elapsed();
    if (!jobs.empty()) checkpoint_.note(*order.candidate);
  }
  checkpoint_.save();
  return is_complete;
}

void DesignTrainer::train_here(std::span<Job> jobs, Need need) {
  const std::size_t first_search = group_.reserve_searches(jobs.size());
  TimeShares time_shares(group_.time_left(), jobs.size());
  std::atomic<std::size_t> unfinished = jobs.size();
  const auto has_spare_threads = [&] { return unfinished < worker_count(); };
  parallel_for(jobs.size(), [&](std::size_t j) {
    Job& job = jobs[j];
    const bool is_wanted = need == Need::weights || stop_reason() == StopReason::running;
    if (!job.record && is_wanted) {
      const auto time_limit = need == Need::weights ? time_shares.take() : group_.time_left();
      const Candidate& candidate = *job.candidate;
      RunOptions run =
          labelled_with_design(group_.options(first_search + j, time_limit), candidate.number);
      job.record = task_.train_network(*candidate.setup, candidate.design, job.member,
                                       std::move(run), has_spare_threads);
    }
    --unfinished;
  });
}

void DesignTrainer::train_elsewhere(std::span<Job> jobs) {
  if (stop_reason() != StopReason::running) return;
  std::vector<std::string> texts;
  for (const Job& job : jobs) {
    texts.push_back(write_job(job.candidate->design, job.member, group_.time_left()));
  }
  task_.options.dispatch(in_turn(texts), [&](std::size_t index, const std::string& answer) {
    require(index < jobs.size(), "the index of an answer", index, "that of a job");
    Job& job = jobs[index];
    if (!answer.empty()) job.record = read_answer(answer, job.candidate->setup->network());
    return stop_reason() == StopReason::running ? Next::proceed : Next::stop;
  });
}

}  // namespace lasius::detail
