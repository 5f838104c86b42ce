#include "lasius/internal/methods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "lasius/internal/method_info.hpp"
#include "options/settings.hpp"

namespace lasius {
namespace {

using MethodKeys = std::vector<std::string_view>;

bool has_key(const MethodKeys& keys, std::string_view key) {
  return std::ranges::find(keys, key) != keys.end();
}

MethodKeys keys_of(const std::vector<MethodParameter>& parameters) {
  MethodKeys keys(parameters.size());
  std::ranges::transform(parameters, keys.begin(), &MethodParameter::key);
  return keys;
}

void read_parameter(const MethodParameter& parameter, const Value& value) {
  std::visit([&](auto* field) { value.read(*field); }, parameter.field);
}

std::vector<Method> ant_methods() {
  std::vector<Method> methods = all_methods();
  std::erase_if(methods,
                [](const Method& method) { return std::holds_alternative<NoAnts>(method); });
  return methods;
}

/// The name of a local search stands for that search alone.
Choices<Method> method_choices() {
  Choices<Method> choices;
  for (Method& method : ant_methods()) choices.emplace_back(method_info(method).name, method);
  for (LocalSearch& search : all_local_searches()) {
    if (std::holds_alternative<NoLocalSearch>(search)) continue;
    choices.emplace_back(local_search_info(search).name, NoAnts{});
  }
  return choices;
}

/// Reads the keys of the local search. They may come before `local=`, so each is given to every
/// local search that has it.
class LocalSearchReader {
 public:
  LocalSearchReader() {
    for (LocalSearch& search : all_local_searches()) {
      choices_.emplace_back(local_search_info(search).name, search);
    }
  }

  [[nodiscard]] const Choices<LocalSearch>& choices() const { return choices_; }

  void choose(std::string name) { name_ = std::move(name); }

  /// `local`, and then each key once. They refer to this reader.
  std::vector<Setting> settings() {
    std::vector<Setting> all{{{"local", "local_search"}, name_}};
    MethodKeys keys;
    for (auto& [name, search] : choices_) {
      for (const MethodParameter& parameter : local_search_info(search).parameters) {
        if (has_key(keys, parameter.key)) continue;
        keys.push_back(parameter.key);
        all.emplace_back(MethodKeys{parameter.key, parameter.name},
                         [this, key = parameter.key](const Value& value) { read(key, value); });
      }
    }
    return all;
  }

  /// Keys without `local=` choose the first local search that has them all.
  std::optional<LocalSearch> chosen(const std::string& option) {
    const std::string label = "local in " + option;
    if (name_) {
      LocalSearch search = Value{label, *name_}.choose(choices_);
      refuse_other_keys(search, option);
      return search;
    }
    if (given_.empty()) return std::nullopt;
    for (auto& [name, search] : choices_) {
      const MethodKeys keys = keys_of(local_search_info(search).parameters);
      const auto is_known = [&](std::string_view key) { return has_key(keys, key); };
      if (std::ranges::all_of(given_, is_known)) return search;
    }
    return Value{label, ""}.choose(choices_);  // refuses, and lists the names
  }

 private:
  void refuse_other_keys(LocalSearch search, const std::string& option) const {
    const MethodKeys own_keys = keys_of(local_search_info(search).parameters);
    for (const std::string_view key : given_) {
      if (has_key(own_keys, key)) continue;
      throw OptionError(
          fmt::format("{} has the key {}, which means nothing to local={}", option, key, *name_));
    }
  }

  void read(std::string_view key, const Value& value) {
    given_.push_back(key);
    for (auto& [name, search] : choices_) {
      for (const MethodParameter& parameter : local_search_info(search).parameters) {
        if (parameter.key == key) read_parameter(parameter, value);
      }
    }
  }

  Choices<LocalSearch> choices_;
  std::optional<std::string> name_;
  MethodKeys given_;
};

/// "a, b or c"
template <class Choice>
std::string either_of(const Choices<Choice>& choices, std::string_view after_first = "") {
  std::string text = fmt::format("{}{}", choices.front().first, after_first);
  for (std::size_t i = 1; i < choices.size(); ++i) {
    text += i + 1 < choices.size() ? ", " : " or ";
    text += choices[i].first;
  }
  return text;
}

/// The keys that every method has.
MethodKeys shared_method_keys() {
  std::vector<Method> methods = ant_methods();
  MethodKeys shared = keys_of(method_info(methods.front()).parameters);
  for (Method& method : methods) {
    const MethodKeys own = keys_of(method_info(method).parameters);
    std::erase_if(shared, [&](std::string_view key) { return !has_key(own, key); });
  }
  return shared;
}

/// "for NAME also KEYS" for each method that has more than the shared keys, the shortest first.
std::vector<std::string> further_method_keys(const MethodKeys& shared) {
  std::vector<std::string> clauses;
  for (Method& method : all_methods()) {
    const MethodInfo info = method_info(method);
    MethodKeys own = keys_of(info.parameters);
    std::erase_if(own, [&](std::string_view key) { return has_key(shared, key); });
    if (own.empty()) continue;
    clauses.push_back(fmt::format("for {} also {}", info.name, fmt::join(own, ", ")));
  }
  std::ranges::stable_sort(clauses, {}, [](const std::string& clause) { return clause.size(); });
  return clauses;
}

}  // namespace

Recipe NamedMethod::usual_recipe() const {
  Method copy = method;
  return method_info(copy).published ? Recipe::paper : Recipe::tuned;
}

bool NamedMethod::needs_gradient() const {
  Method copy = method;
  return method_info(copy).needs_gradient;
}

NamedMethod read_method(const Value& value) {
  NamedMethod named{value.text, leading_name(value).choose(method_choices())};
  std::vector<Setting> settings;
  for (const MethodParameter& parameter : method_info(named.method).parameters) {
    settings.emplace_back(MethodKeys{parameter.key, parameter.name},
                          [parameter](const Value& text) { read_parameter(parameter, text); });
  }
  LocalSearchReader local;
  for (Setting& setting : local.settings()) settings.push_back(std::move(setting));
  if (std::holds_alternative<NoAnts>(named.method)) {
    local.choose(leading_name(value).text);
    settings.erase(settings.begin());  // the key `local`
  }
  apply_settings(value, settings);
  named.local_search = local.chosen(value.option);
  return named;
}

std::string method_help() {
  const MethodKeys shared = shared_method_keys();
  std::vector<std::string> keys(shared.begin(), shared.end());
  LocalSearchReader local;
  keys.push_back(fmt::format("local ({})", either_of(local.choices())));
  const std::vector<Setting> settings = local.settings();
  std::vector<std::string> local_keys;
  for (const Setting& setting : std::span(settings).subspan(1)) {
    local_keys.emplace_back(setting.names.front());
  }
  Choices<Method> with_ants;
  Choices<Method> alone;
  for (const auto& choice : method_choices()) {
    (std::holds_alternative<NoAnts>(choice.second) ? alone : with_ants).push_back(choice);
  }
  return fmt::format(
      "{}, then any :KEY=VALUE of\n{};\nfor a local search also {};\n{};\n"
      "{} runs that local search alone",
      either_of(with_ants, " (default)"), fmt::join(keys, ", "), fmt::join(local_keys, ", "),
      fmt::join(further_method_keys(shared), "; "), either_of(alone));
}

}  // namespace lasius
