#include "learners/design/network_jobs.hpp"

#include <algorithm>
#include <array>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "learners/lookup/design_file.hpp"
#include "learners/lookup/lookup_file.hpp"

namespace lasius::detail {
namespace {

constexpr JsonFormat job_format{"design-job", 1};
constexpr JsonFormat answer_format{"design-answer", 1};

StopReason reason_named(const std::string& name) {
  constexpr std::array reasons{StopReason::max_evaluations, StopReason::max_generations,
                               StopReason::stall,           StopReason::time_limit,
                               StopReason::cancelled,       StopReason::callback};
  const auto has_name = [&](StopReason reason) { return to_string(reason) == name; };
  const auto* found = std::ranges::find_if(reasons, has_name);
  if (found == reasons.end()) fail<OptionError>("a network has no reason to have stopped");
  return *found;
}

}  // namespace

Json write_record(const NetworkRecord& record, const LookupNetwork& network) {
  Json json{{"error", record.error},
            {"score", record.score},
            {"epochs", record.epochs},
            {"reason", to_string(record.reason)}};
  if (!record.weights.empty()) json["weights"] = write_lookup_weights(network, record.weights);
  return json;
}

NetworkRecord read_record(const Json& json, const LookupNetwork& network) {
  NetworkRecord record{.error = json.at("error"),
                       .score = json.at("score"),
                       .epochs = json.at("epochs"),
                       .reason = reason_named(json.at("reason"))};
  if (json.contains("weights")) {
    record.weights = read_lookup_weights(network, json.at("weights").get_ref<const std::string&>());
  }
  return record;
}

std::string write_job(const Design& design, std::size_t member, std::optional<Seconds> time_limit) {
  Json json = job_format.begin();
  json["design"] = write_design(design);
  json["member"] = member;
  if (time_limit) json["seconds"] = time_limit->count();
  return to_text(json);
}

std::string answer_network_job(const DesignTask& task, const std::string& job) {
  Design design;
  std::size_t member = 0;
  RunOptions run = task.untimed.solver.run;
  job_format.parse(job, [&](const Json& json) {
    design = read_design(json.at("design"), task.plan.schema.inputs);
    member = json.at("member");
    if (json.contains("seconds")) run.time_limit = Seconds(json.at("seconds").get<double>());
  });
  const NetworkSetup setup(task.folded, design);
  setup.require_memory_for(1);
  const auto has_spare_threads = [] { return worker_count() > 1; };
  Json answer = answer_format.begin();
  answer["network"] = write_record(
      task.train_network(setup, design, member, run, has_spare_threads), setup.network());
  return to_text(answer);
}

NetworkRecord read_answer(const std::string& answer, const LookupNetwork& network) {
  NetworkRecord record;
  answer_format.parse(answer,
                      [&](const Json& json) { record = read_record(json.at("network"), network); });
  answer_format.expect(!record.weights.empty(), "it has no weights");
  return record;
}

}  // namespace lasius::detail
