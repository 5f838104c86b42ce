#include "core/json_file.hpp"

#include "core/checks.hpp"

namespace lasius::detail {

Json JsonFormat::begin() const {
  return {{"format", fmt::format("lasius-{}", noun)}, {"version", version}};
}

void JsonFormat::expect(bool holds, std::string_view problem) const {
  if (!holds) fail("the {} is damaged: {}", noun, problem);
}

void JsonFormat::parse(std::string_view text, const std::function<void(const Json&)>& read) const {
  constexpr int deepest_nesting = 16;
  const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    expect(depth <= deepest_nesting, "its JSON nests more than 16 deep");
    return true;
  };
  try {
    const Json json = Json::parse(text, limit_depth);
    if (!json.is_object() || json.value("format", Json()) != begin().at("format")) {
      fail("this is not a lasius {}", noun);
    }
    const Json& found = json.at("version");
    expect(found.is_number_unsigned() && found != 0, "the version is bad");
    if (found.get<std::uint64_t>() > static_cast<std::uint64_t>(version)) {
      fail("the {} has format version {}, and this lasius reads up to {}; upgrade lasius", noun,
           found.dump(), version);
    }
    read(json);
  } catch (const Json::parse_error& error) {
    fail("this is not a lasius {}, or it is cut short: the JSON breaks at byte {}", noun,
         error.byte);
  } catch (const Json::exception& error) {
    const std::string_view problem = error.what();
    expect(false, problem.substr(problem.find("] ") + 2));
  } catch (const OptionError& error) {
    expect(false, error.what());
  }
}

std::string to_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace lasius::detail
