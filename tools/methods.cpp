#include "methods.hpp"

#include <type_traits>
#include <variant>

#include "settings.hpp"

namespace lasius::cli {
namespace {

template <class Published>
std::vector<Setting> settings_of(Published& method) {
  std::vector<Setting> settings{{{"archive", "archive_size"}, method.archive_size},
                                {{"ants"}, method.ants},
                                {{"q", "locality"}, method.locality},
                                {{"xi", "spread"}, method.spread}};
  if constexpr (std::is_same_v<Published, AcoRg>) {
    settings.push_back({{"rho", "plain_share"}, method.plain_share});
    settings.push_back({{"floor", "step_floor"}, method.step_floor});
  }
  return settings;
}

}  // namespace

NamedMethod read_method(const Value& value) {
  auto method = name_of(value).choose<Method>({{"aco-rg", AcoRg{}}, {"aco-r", AcoR{}}});
  std::visit([&](auto& chosen) { apply_settings(value, settings_of(chosen)); }, method);
  return {value.text, method};
}

}  // namespace lasius::cli
