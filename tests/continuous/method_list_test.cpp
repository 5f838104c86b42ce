#include <set>
#include <variant>

#include "lasius/internal/method_info.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Every alternative is listed, under a name of its own, and its parameters survive a checkpoint.
template <class Choice, class Info>
void check_declarations(const std::vector<Choice>& all, Info (*info)(Choice&), auto field_of) {
  std::vector<Choice> choices = all;  // NOLINT(performance-*): `info` may change them
  std::set<std::string_view> names;
  for (Choice& choice : choices) names.insert(info(choice).name);
  CHECK(names.size() == std::variant_size_v<Choice>);

  const auto values_of = [&](Choice choice) {
    std::vector<std::optional<double>> values;
    for (const MethodParameter& parameter : info(choice).parameters) {
      std::visit([&](const auto* field) { values.emplace_back(*field); }, parameter.field);
    }
    return values;
  };
  const Folder folder;
  for (Choice& choice : choices) {
    std::size_t count = 10;
    for (const MethodParameter& parameter : info(choice).parameters) {
      ++count;
      std::visit(
          [&](auto* field) {
            if constexpr (std::is_same_v<decltype(field), double*> ||
                          std::is_same_v<decltype(field), std::optional<double>*>) {
              *field = 1 / static_cast<double>(count);
            } else {
              *field = count;
            }
          },
          parameter.field);
    }
    SolverOptions options;
    field_of(options) = choice;
    std::optional<Colony> colony;
    try {
      colony.emplace(Bounds::cube(2, 0, 1), options);
    } catch (const OptionError&) {
      CHECK(std::is_same_v<Choice, LocalSearch>);  // only these may be for training only
      continue;
    }
    colony->save(folder / "saved.json");
    SolverOptions loaded = Colony::load(folder / "saved.json").options();
    CHECK(field_of(loaded).index() == choice.index());
    CHECK(values_of(field_of(loaded)) == values_of(choice));
  }
}

TEST_CASE("every method and local search is listed, and keeps its parameters in a checkpoint") {
  check_declarations(all_methods(), method_info,
                     [](SolverOptions& options) -> Method& { return options.method; });
  check_declarations(
      all_local_searches(), local_search_info, [](SolverOptions& options) -> LocalSearch& {
        return options.local_search ? *options.local_search : options.local_search.emplace();
      });
}

}  // namespace
}  // namespace lasius::test
