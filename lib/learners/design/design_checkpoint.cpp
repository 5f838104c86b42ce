#include "learners/design/design_checkpoint.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "core/checks.hpp"
#include "core/files.hpp"
#include "core/random.hpp"
#include "lasius/system.hpp"
#include "learners/design/network_jobs.hpp"
#include "learners/lookup/design_file.hpp"

namespace lasius::detail {
namespace {

constexpr JsonFormat design_checkpoint_format{"design-checkpoint", 1};

class Fingerprint {
 public:
  void add_count(std::uint64_t count) { hash_ = Random(hash_ ^ count).bits(); }
  void add_number(double number) {
    add_count(std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number));
  }
  [[nodiscard]] std::string text() const { return fmt::format("{:016x}", hash_); }

 private:
  std::uint64_t hash_ = 0;
};

std::string rows_print(const TrainingRows& training) {
  Fingerprint print;
  const InputCells& cells = training.cells;
  for (std::size_t input = 0; input < cells.inputs().size(); ++input) {
    if (cells.is_sparse(input)) continue;
    for (const std::size_t row : training.rows) print.add_number(cells.at(input, row));
  }
  for (std::size_t i = 0; i < training.rows.size(); ++i) {
    cells.for_each_sparse_cell(training.rows[i], [&](std::size_t input, double cell) {
      print.add_count(input);
      print.add_number(cell);
    });
    print.add_number(training.targets[i]);
    print.add_number(training.weights[i]);
    print.add_count(training.parts[i]);
  }
  return print.text();
}

std::string epochs_print(const DescentPlan& descent, const RunOptions& run) {
  Fingerprint print;
  print.add_count(descent.batch);
  for (const auto& limit : {descent.epochs, run.max_generations, run.max_evaluations, run.stall}) {
    print.add_count(limit ? *limit + 1 : 0);
  }
  return print.text();
}

std::string criterion_print(const Criterion& criterion) {
  Fingerprint print;
  print.add_count(static_cast<std::uint64_t>(criterion.metric));
  if (criterion.goal.positive) print.add_count(*criterion.goal.positive);
  for (const double weight : criterion.class_weights) print.add_number(weight);
  for (const std::vector<double>& costs : criterion.goal.costs) {
    for (const double cost : costs) print.add_number(cost);
  }
  return print.text();
}

/// Fingerprints of all that a network and its score depend on, besides its design. The keys appear
/// in messages, and each comes before the keys that depend on it.
Json fingerprints_of(const DesignTask& task) {
  const MiniBatchPlan& plan = task.plan;
  return {{"seed", plan.run.seed},
          {"loss", plan.outputs.are_classes ? Loss::squared : plan.outputs.loss},
          {"rows", rows_print(task.folded.training())},
          {"validation folds", fmt::format("{} of {}", plan.folds, plan.parts)},
          {"batches or limits on epochs", epochs_print(plan.descent, task.options.solver.run)},
          {"metric, costs or class weights", criterion_print(plan.criterion)},
          {"use of max_weights", task.options.max_weights.has_value()}};
}

std::string key_of(const Design& design) { return write_design(design).dump(); }

}  // namespace

DesignCheckpoint::DesignCheckpoint(const DesignTask& task) : path_(task.options.checkpoint) {
  if (path_.empty()) return;
  fingerprints_ = fingerprints_of(task);
  if (task.options.resume) {
    load();
    check_writable(path_);
    return;
  }
  std::error_code absent;
  if (std::filesystem::is_regular_file(path_, absent)) {
    fail<OptionError>("the checkpoint {} exists: resume from it, or remove it", path_.string());
  }
  save();
}

void DesignCheckpoint::load() {
  const std::string text = read_file(path_);
  try {
    design_checkpoint_format.parse(text, [&](const Json& json) {
      for (const auto& [part, print] : fingerprints_.items()) {
        if (json.at("fingerprints").at(part) != print)
          fail("the checkpoint differs from this search in its {}", part);
      }
      for (const Json& entry : json.at("designs")) {
        networks_of_design_[entry.at("design").dump()] = entry.at("networks").get<Json::array_t>();
      }
    });
  } catch (const Error& error) {
    fail("{}: {}", path_.string(), error.what());
  }
  has_changed_ = false;
}

void DesignCheckpoint::restore(Candidate& candidate) const {
  if (path_.empty()) return;
  const auto found = networks_of_design_.find(key_of(candidate.design));
  if (found == networks_of_design_.end()) return;
  try {
    for (const Json& entry : found->second) {
      candidate.networks.try_emplace(entry.at("member").get<std::size_t>(),
                                     read_record(entry, candidate.setup->network()));
    }
  } catch (const Json::exception&) {
    fail("{}: the checkpoint is damaged: a network is incomplete", path_.string());
  } catch (const Error&) {
    fail("{}: the checkpoint is damaged: a network does not fit its design", path_.string());
  }
}

void DesignCheckpoint::note(const Candidate& candidate) {
  if (path_.empty()) return;
  Json networks = Json::array();
  for (const auto& [member, record] : candidate.networks) {
    if (is_unfinished(record.reason)) continue;
    networks.push_back(write_record(record, candidate.setup->network()));
    networks.back()["member"] = member;
  }
  networks_of_design_[key_of(candidate.design)] = std::move(networks);
  has_changed_ = true;
}

void DesignCheckpoint::forget_weights(const Design& design) {
  if (path_.empty()) return;
  const auto found = networks_of_design_.find(key_of(design));
  if (found == networks_of_design_.end()) return;
  for (Json& network : found->second) network.erase("weights");
}

void DesignCheckpoint::save() {
  if (path_.empty() || !std::exchange(has_changed_, false)) return;
  Json json = design_checkpoint_format.begin();
  json["fingerprints"] = fingerprints_;
  json["designs"] = Json::array();
  for (const auto& [key, networks] : networks_of_design_) {
    json["designs"].push_back({{"design", Json::parse(key)}, {"networks", networks}});
  }
  replace_file(path_, to_text(json));
}

}  // namespace lasius::detail
