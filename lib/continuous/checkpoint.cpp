#include "continuous/checkpoint.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <variant>
#include <vector>

#include "continuous/search/json_record.hpp"
#include "lasius/internal/method_info.hpp"

namespace lasius::detail {
namespace {

/// In the order of the enumerators.
constexpr std::array kind_names{"real", "log", "integer", "ordered", "categorical", "log_integer"};
constexpr std::string_view unknown_name = "it names an unknown method or kind of variable";
constexpr std::size_t any_count = std::numeric_limits<std::size_t>::max();

Variable::Kind kind_named(const std::string& name) {
  const auto* const found = std::ranges::find(kind_names, name);
  checkpoint_format.expect(found != kind_names.end(), unknown_name);
  return static_cast<Variable::Kind>(found - kind_names.begin());
}

/// The method or the local search of that name, with its default parameters.
template <class Choice, class Info>
Choice choice_named(const std::string& name, std::vector<Choice> choices, Info (*info)(Choice&)) {
  const auto found =
      std::ranges::find_if(choices, [&](Choice& choice) { return info(choice).name == name; });
  checkpoint_format.expect(found != choices.end(), unknown_name);
  return *found;
}

// An option that a file lacks keeps its default, so a method may gain parameters.
void transfer_option(Record& record, const std::string& name, std::size_t& value) {
  if (record.has(name)) record.count(name, value);
}

void transfer_option(Record& record, const std::string& name, double& value) {
  if (record.has(name)) record.number(name, value);
}

void transfer_option(Record& record, const std::string& name, std::optional<std::size_t>& value) {
  const std::string flag = "has_" + name;
  if (!record.has(flag)) return;
  bool set = value.has_value();
  std::size_t count = value.value_or(0);
  record.choice(flag, set);
  if (set) record.count(name, count, 0, any_count);
  value = set ? std::optional(count) : std::nullopt;
}

void transfer_option(Record& record, const std::string& name, std::optional<double>& value) {
  const std::string flag = "has_" + name;
  if (!record.has(flag)) return;
  bool set = value.has_value();
  double number = value.value_or(0);
  record.choice(flag, set);
  if (set) record.number(name, number);
  value = set ? std::optional(number) : std::nullopt;
}

void transfer_parameters(Record& record, const std::vector<MethodParameter>& parameters) {
  record.version(1);
  for (const MethodParameter& parameter : parameters) {
    const std::string name(parameter.name);
    std::visit([&](auto* field) { transfer_option(record, name, *field); }, parameter.field);
  }
}

/// The options' fields, once their variants hold the right alternatives.
void transfer_options(Record& record, SolverOptions& options) {
  // Version 2 has linear constraints, which an older reader would drop.
  record.version(record.loading() || !options.linear_constraints.empty() ? 2 : 1);
  transfer_parameters(*record.part("method"), method_info(options.method).parameters);
  if (options.local_search) {
    transfer_parameters(*record.part("local_search"),
                        local_search_info(*options.local_search).parameters);
  }
  RunOptions& run = options.run;
  std::size_t seed = run.seed;
  record.count("seed", seed, 0, any_count);
  run.seed = seed;
  transfer_option(record, "max_evaluations", run.max_evaluations);
  transfer_option(record, "max_generations", run.max_generations);
  transfer_option(record, "stall", run.stall);
  double goal = run.stop_at.value_or(std::numeric_limits<double>::quiet_NaN());
  record.number("stop_at", goal);
  if (!std::isnan(goal)) run.stop_at = goal;
  record.choice("maximize", options.maximize);
  record.number("equality_tolerance", options.equality_tolerance);
  if (!record.has("objectives")) return;
  record.count("objectives", options.objectives);
  record.choice("costly", options.costly);
  record.choice("noisy", options.noisy);
  record.choice("asynchronous", options.asynchronous);
}

Json write_variable(const Variable& variable) {
  const auto pair = [](Range range) {
    return Json{write_number(range.lower), write_number(range.upper)};
  };
  Json json{{"name", variable.name()},
            {"kind", kind_names.at(static_cast<std::size_t>(variable.kind()))},
            {"bounds", pair(variable.bounds())}};
  if (variable.kind() == Variable::Kind::real) json["start"] = pair(variable.start());
  if (!variable.values().empty()) json["values"] = variable.values();
  if (!variable.labels().empty()) json["labels"] = variable.labels();
  if (const auto& condition = variable.condition()) {
    json["when"] = {{"variable", condition->variable}, {"values", condition->values}};
  }
  return json;
}

Variable read_unconditional(const Json& json) {
  const auto pair = [&](const char* key) {
    return Range{read_number(json.at(key).at(0)), read_number(json.at(key).at(1))};
  };
  const std::string name = json.at("name");
  const auto [lower, upper] = pair("bounds");
  switch (kind_named(json.at("kind"))) {
    case Variable::Kind::log: return Variable::log(name, lower, upper);
    case Variable::Kind::integer: return Variable::integer(name, lower, upper);
    case Variable::Kind::log_integer: return Variable::log_integer(name, lower, upper);
    case Variable::Kind::ordered: return Variable::ordered(name, json.at("values"));
    case Variable::Kind::categorical: return Variable::categorical(name, json.at("labels"));
    default: return Variable::real(name, lower, upper, pair("start"));
  }
}

Variable read_variable(const Json& json) {
  if (!json.contains("when")) return read_unconditional(json);
  const Json& condition = json.at("when");
  return read_unconditional(json).when({condition.at("variable"), condition.at("values")});
}

}  // namespace

std::string write_checkpoint(const Setup& setup, const std::function<void(Record&)>& save_state) {
  Json json = checkpoint_format.begin();
  SolverOptions options = setup.options;
  for (const Variable& variable : setup.space)
    json["variables"].push_back(write_variable(variable));
  json["method"] = method_info(options.method).name;
  if (options.local_search) json["local_search"] = local_search_info(*options.local_search).name;
  json["start"] = options.start;
  for (const auto& [weights, lower, upper] : options.linear_constraints) {
    json["linear_constraints"].push_back(
        {{"weights", weights}, {"lower", write_number(lower)}, {"upper", write_number(upper)}});
  }
  const auto record = saving_record(json);
  transfer_options(*record->part("options"), options);
  save_state(*record->part("state"));
  return to_text(json);
}

void read_checkpoint(std::string_view text,
                     const std::function<void(const Setup&, Record&)>& load_state) {
  checkpoint_format.parse(text, [&](const Json& json) {
    Setup setup;
    SolverOptions& options = setup.options;
    for (const Json& variable : json.at("variables"))
      setup.space.push_back(read_variable(variable));
    options.method = choice_named(json.at("method"), all_methods(), method_info);
    if (json.contains("local_search")) {
      options.local_search =
          choice_named(json.at("local_search"), all_local_searches(), local_search_info);
    }
    json.at("start").get_to(options.start);
    for (const Json& own : json.value("linear_constraints", Json::array())) {
      options.linear_constraints.push_back(
          {own.at("weights"), read_number(own.at("lower")), read_number(own.at("upper"))});
    }
    const auto record = loading_record(json);
    transfer_options(*record->part("options"), options);
    load_state(setup, *record->part("state"));
  });
}

}  // namespace lasius::detail
