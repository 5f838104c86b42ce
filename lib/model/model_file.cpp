#include "model/model_file.hpp"

#include <cmath>
#include <utility>

#include "model/column_file.hpp"
#include "model/model_format.hpp"
#include "model/outputs_file.hpp"

namespace lasius::detail {

std::string write_model(const ModelParts& parts) {
  Json json = model_format.begin();
  json["target"] = write_column(parts.schema.target);
  for (const Column& input : parts.schema.inputs) json["inputs"].push_back(write_column(input));
  json["outputs"] = write_outputs(parts);
  for (const auto& [member, share] : parts.members) {
    Json entry{{"kind", member->facts().kind}, {"share", share}};
    member->write(entry);
    json["members"].push_back(std::move(entry));
  }
  return to_text(json);
}

ModelParts read_model(const Json& json, const MemberReader& read_member) {
  constexpr double round_off = 1e-9;
  ModelParts parts;
  parts.schema.target = read_column(json.at("target"));
  for (const Json& input : json.at("inputs")) parts.schema.inputs.push_back(read_column(input));
  model_format.expect(!parts.schema.inputs.empty(), "it has no inputs");
  read_outputs(json.at("outputs"), parts);
  double total_share = 0;
  for (const Json& entry : json.at("members")) {
    const double share = entry.at("share");
    model_format.expect(share > 0, "a member has no share");
    parts.members.push_back({read_member(entry, parts), share});
    total_share += share;
  }
  model_format.expect(std::abs(total_share - 1) < round_off,
                      "the shares of its members do not sum to 1");
  return parts;
}

}  // namespace lasius::detail
