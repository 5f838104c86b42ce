// Commands and their outcomes travel between ranks as CBOR, which keeps any bytes.
#include <nlohmann/json.hpp>

#include "children.hpp"

namespace lasius::cli {
namespace {

std::string packed(const nlohmann::json& json) {
  std::string bytes;
  nlohmann::json::to_cbor(json, bytes);
  return bytes;
}

}  // namespace

void deal_commands(const Command::Team& team, std::span<const CommandLine> commands,
                   const Supervision& supervision,
                   const std::function<void(std::size_t, const Ended&)>& report) {
  if (supervision.give_up()) return;
  std::vector<std::string> jobs;
  for (const CommandLine& command : commands) jobs.push_back(packed(command));
  team.deal(jobs, [&](std::size_t index, const std::string& answer) {
    if (answer.empty() && supervision.give_up()) return Next::stop;
    if (answer.empty()) throw Error("a rank was interrupted");
    const auto json = nlohmann::json::from_cbor(answer);
    report(index, {json.at(0), json.at(1), json.at(2), Seconds(json.at(3).get<double>())});
    return supervision.give_up() ? Next::stop : Next::proceed;
  });
}

std::string run_packed(const std::string& job, const Supervision& supervision) {
  const CommandLine command = nlohmann::json::from_cbor(job);
  std::string answer;
  run_commands({&command, 1}, supervision, [&](std::size_t /*index*/, const Ended& ended) {
    answer = packed({ended.failure, ended.last_line, ended.complaint, ended.time.count()});
  });
  return answer;
}

}  // namespace lasius::cli
