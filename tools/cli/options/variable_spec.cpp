#include "options/variable_spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/printable.hpp"

namespace lasius::cli {
namespace {

double number_in(const Value& part) {
  double number = 0;
  part.read(number);
  return number;
}

double value_of(const Variable& variable, const Value& text) {
  if (variable.kind() != Variable::Kind::categorical) return number_in(text);
  Choices<double> labels;
  for (const std::string& label : variable.labels()) labels.emplace_back(label, labels.size());
  return text.choose(labels);
}

}  // namespace

Variable read_variable(const Value& spec) {
  const std::size_t sign = spec.text.find('=');
  const std::string name = spec.text.substr(0, sign);
  const auto refuse = [&] {
    spec.reject(
        "like x=-5:5, rate=1e-5:1:log, n=1:64:int, size=1:1024:log-int, gauge=0.2,0.3:ordered or "
        "kind=a,b,c");
  };
  if (sign == std::string::npos || printable(spec.text) != spec.text) refuse();
  if (name.empty() || name == "id" || name.find_first_of("{},") != std::string::npos) {
    Value{"the name in " + spec.option, name}.reject("other than id, and without braces or commas");
  }
  const Value rest{fmt::format("a value in {} {}", spec.option, spec.text),
                   spec.text.substr(sign + 1)};
  const std::vector<Value> parts = rest.split(':');
  if (parts.size() == 1) {
    std::vector<std::string> labels;
    rest.read(labels);
    if (rest.text.empty()) refuse();
    return Variable::categorical(name, labels);
  }
  if (parts.size() == 2 && parts[1].text == "ordered") {
    std::vector<double> values;
    parts[0].read(values);
    return Variable::ordered(name, values);
  }
  const double lower = number_in(parts[0]);
  const double upper = number_in(parts[1]);
  if (parts.size() == 2) return Variable::real(name, lower, upper);
  if (parts.size() > 3) refuse();
  if (parts[2].text == "log") return Variable::log(name, lower, upper);
  if (parts[2].text == "log-int") return Variable::log_integer(name, lower, upper);
  if (parts[2].text != "int") refuse();
  return Variable::integer(name, lower, upper);
}

void read_condition(const Value& spec, Space& space) {
  const std::size_t sign = spec.text.find('=');
  const std::size_t colon = spec.text.rfind(':', sign);
  if (sign == std::string::npos || colon == std::string::npos)
    spec.reject("like depth:kind=tree,forest");
  const auto part = [&](std::string_view what, std::size_t begin, std::size_t end) {
    return Value{fmt::format("{} in {} {}", what, spec.option, spec.text),
                 spec.text.substr(begin, end - begin)};
  };
  Choices<std::size_t> indices;
  for (const Variable& variable : space) indices.emplace_back(variable.name(), indices.size());
  const Variable& parent = space[part("a name", colon + 1, sign).choose(indices)];
  Condition condition{.variable = parent.name()};
  for (const Value& value : part("a value", sign + 1, spec.text.size()).split(',')) {
    condition.values.push_back(value_of(parent, value));
  }
  std::vector<std::size_t> children;
  for (const Value& name : part("a name", 0, colon).split(','))
    children.push_back(name.choose(indices));
  for (const std::size_t child : children) {
    if (space[child].condition()) spec.reject("the only condition on " + space[child].name());
    space[child] = space[child].when(condition);
  }
}

std::vector<double> read_point(const Value& text, const Space& space) {
  const std::vector<Value> items = text.split(',');
  std::vector<double> point(space.size(), NAN);
  for (std::size_t i = 0; i < items.size() && items.size() <= space.size(); ++i) {
    const std::string& item = items[i].text;
    const auto named = std::ranges::find_if(
        space, [&](const Variable& variable) { return item.starts_with(variable.name() + '='); });
    const std::size_t j =
        named == space.end() ? i : static_cast<std::size_t>(named - space.begin());
    point[j] =
        value_of(space[j], {fmt::format("{} in {}", space[j].name(), text.option),
                            item.substr(named == space.end() ? 0 : named->name().size() + 1)});
  }
  for (std::size_t j = 0; j < space.size(); ++j) {
    if (std::isnan(point[j]) && !applies(space, j, point)) point[j] = stand_in(space[j]);
  }
  if (std::ranges::any_of(point, [](double value) { return std::isnan(value); })) {
    text.reject(
        fmt::format("one value for each of the {} variables, with commas between", space.size()));
  }
  return point;
}

std::string value_text(const Variable& variable, double value) {
  if (variable.kind() == Variable::Kind::categorical)
    return variable.labels()[static_cast<std::size_t>(value)];
  return fmt::format("{}", value + 0.0);  // never -0
}

}  // namespace lasius::cli
