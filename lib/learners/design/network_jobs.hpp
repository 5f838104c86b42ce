#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/json_file.hpp"
#include "learners/design/design_task.hpp"

// Networks as text, for other processes and for the checkpoint.
namespace lasius::detail {

Json write_record(const NetworkRecord& record, const LookupNetwork& network);
NetworkRecord read_record(const Json& json, const LookupNetwork& network);

/// Asks for the design's network with this number.
std::string write_job(const Design& design, std::size_t member, std::optional<Seconds> time_limit);

/// Trains that network. Call it inside Workers::run.
std::string answer_network_job(const DesignTask& task, const std::string& job);

/// Throws Error if the text is no answer for this network.
NetworkRecord read_answer(const std::string& answer, const LookupNetwork& network);

}  // namespace lasius::detail
