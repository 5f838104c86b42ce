// Commands and their outcomes travel between ranks as CBOR, which keeps any bytes.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "process/children.hpp"
#include "process/interruption.hpp"

namespace lasius::cli {
namespace {

std::string packed(const nlohmann::json& json) {
  std::string bytes;
  nlohmann::json::to_cbor(json, bytes);
  return bytes;
}

}  // namespace

void run_commands_remotely(const WorkerRanks& workers, const NextCommand& next,
                           const RunPolicy& policy, const OnOutcome& report) {
  if (policy.give_up()) return;
  const auto next_job = [&]() -> std::optional<std::string> {
    const std::optional<CommandLine> command = next();
    if (!command) return std::nullopt;
    const double seconds_left = policy.time_left().value_or(Seconds::max()).count();
    return packed({{"command", *command}, {"seconds_left", seconds_left}});
  };
  workers.dispatch(next_job, [&](std::size_t index, const std::string& answer) {
    if (answer.empty()) return Next::stop;
    const auto json = nlohmann::json::from_cbor(answer);
    report(index, {json.at(0), json.at(1), json.at(2), Seconds(json.at(3).get<double>())});
    return policy.give_up() ? Next::stop : Next::proceed;
  });
}

std::string RemoteRunner::answer(const std::string& job, std::optional<Seconds> timeout) {
  const auto order = nlohmann::json::from_cbor(job);
  std::optional command = order.at("command").get<CommandLine>();
  const Seconds left(order.at("seconds_left").get<double>());
  deadline_ = std::min(deadline_, Moment(std::chrono::steady_clock::now()) + left);
  const auto give_up = [this] {
    return interruption().stop_requested() || std::chrono::steady_clock::now() >= deadline_;
  };
  const RunPolicy policy{.timeout = timeout, .give_up = give_up};
  std::string answer;
  const auto only_command = [&] { return std::exchange(command, std::nullopt); };
  run_commands(only_command, policy, [&](std::size_t /*index*/, const ProcessOutcome& ended) {
    answer = packed({ended.failure, ended.last_line, ended.last_error_line, ended.time.count()});
  });
  return answer;
}

}  // namespace lasius::cli
