#include "tuning/tuning_checkpoint.hpp"

#include <fstream>
#include <nlohmann/json.hpp>
#include <tuple>
#include <variant>
#include <vector>

#include "lasius/internal/method_info.hpp"
#include "lasius/system.hpp"
#include "output/console.hpp"
#include "process/file_contents.hpp"

namespace lasius::cli {
namespace {

constexpr const char* notes_key = "tuning";

/// An argument may hold bytes that JSON cannot.
std::string checkpoint_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// The values of a method's or a local search's parameters.
std::vector<std::optional<double>> values_of(const std::vector<MethodParameter>& parameters) {
  std::vector<std::optional<double>> values;
  for (const MethodParameter& parameter : parameters) {
    std::visit([&](const auto* field) { values.emplace_back(*field); }, parameter.field);
  }
  return values;
}

/// The names and the parameters of the method and of the local search in force.
auto method_signature(const SolverOptions& options) {
  Method method = options.method;
  const MethodInfo ants = method_info(method);
  LocalSearch search = options.local_search.value_or(ants.usual_local_search);
  const LocalSearchInfo local = local_search_info(search);
  return std::tuple(ants.name, values_of(ants.parameters), local.name, values_of(local.parameters));
}

bool has_float(const Json& json) {
  std::vector<const Json*> waiting{&json};
  while (!waiting.empty()) {
    const Json& value = *waiting.back();
    waiting.pop_back();
    if (value.is_number_float()) return true;
    if (!value.is_structured()) continue;
    for (const Json& part : value) waiting.push_back(&part);
  }
  return false;
}

}  // namespace

void save_tuning(const std::string& path, const Colony& colony, const TuningNotes& notes) {
  Json json = Json::parse(saved_contents([&](const auto& file) { colony.save(file); }));
  Json& own = json[notes_key];
  own["command"] = notes.command;
  own["program_files"] = notes.program_files;
  own["equalities"] = notes.equalities;
  own["residuals"] = notes.residuals;
  own["other_ids"] = notes.log.other_ids;
  if (notes.log.last_id) own["last_id"] = *notes.log.last_id;
  if (notes.log.rows) own["rows"] = *notes.log.rows;
  replace_file(path, checkpoint_text(json));
}

std::optional<TuningNotes> load_notes(const std::string& path) {
  if (!std::filesystem::is_regular_file(path)) return std::nullopt;  // a pipe is read only once
  try {
    const Json json = Json::parse(std::ifstream(path));
    if (!json.contains(notes_key)) return std::nullopt;
    const Json& own = json.at(notes_key);
    if (has_float(own)) throw Error(path + ": the checkpoint is damaged: a count is no integer");
    TuningNotes notes;
    own.at("command").get_to(notes.command);
    notes.program_files = own.value("program_files", ProgramFiles{});
    own.at("equalities").get_to(notes.equalities);
    notes.residuals = own.value("residuals", false);
    own.at("other_ids").get_to(notes.log.other_ids);
    if (own.contains("last_id")) notes.log.last_id = own.at("last_id").get<std::size_t>();
    if (own.contains("rows")) {
      notes.log.rows = own.at("rows").get<std::set<Digest>>();
      notes.log.rows->merge(RowJournal::read(path));
    }
    return notes;
  } catch (const Json::exception& error) {
    throw Error(fmt::format("{}: the checkpoint is damaged: {}", path, error.what()));
  }
}

bool same_command(const CommandLine& command, const CommandLine& saved) {
  return checkpoint_text(command) == checkpoint_text(saved);
}

bool same_method(const SolverOptions& one, const SolverOptions& other) {
  return method_signature(one) == method_signature(other);
}

}  // namespace lasius::cli
