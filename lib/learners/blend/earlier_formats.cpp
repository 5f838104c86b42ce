// Versions 1 and 2 had their dense networks under `networks`, with the scales beside the inputs,
// and their look-up networks under `lookups`. A dense network had one vote.
#include "learners/blend/earlier_formats.hpp"

#include <algorithm>
#include <initializer_list>

#include "core/json_file.hpp"

namespace lasius::detail {
namespace {

/// Those of these keys that the object has.
Json picked_keys(const Json& object, std::initializer_list<const char*> keys) {
  Json picked = Json::object();
  for (const char* key : keys) {
    if (object.contains(key)) picked[key] = object.at(key);
  }
  return picked;
}

Json migrated_column(const Json& old) {
  constexpr int first_posix_year = 1'969;
  Json column = picked_keys(old, {"name", "labels"});
  column["type"] = old.contains("labels") ? "categorical" : "numeric";
  if (old.contains("labels") || !old.contains("time")) return column;
  column["type"] = "time";
  column["notation"] = {{"date_order", old.at("time").at("day_first") == true ? "dmy" : "mdy"},
                        {"first_year", first_posix_year}};
  return column;
}

Json migrated_outputs(const Json& old) {
  const Json& target = old.at("target");
  Json outputs = picked_keys(target, {"shift", "positive", "priorities", "residuals"});
  const bool has_softmax = target.contains("labels") && old.value("output_units", "") != "logistic";
  outputs["loss"] = target.value("loss", has_softmax ? "cross-entropy" : "squared");
  outputs["scale"] = target.at("scales").at(0);
  return outputs;
}

Json migrated_dense(const Json& old, double share) {
  Json member{{"kind", "dense"}, {"share", share}};
  for (const Json& input : old.at("inputs"))
    member["columns"].push_back(picked_keys(input, {"scales", "fill", "limits"}));
  for (Json network : old.at("networks")) {
    if (!network.contains("layers")) network["layers"] = old.at("layers");
    member["networks"].push_back(std::move(network));
  }
  return member;
}

Json migrated_lookups(const Json& old, double share) {
  Json member{{"kind", "lookup"}, {"share", share}, {"features", old.at("treatments")}};
  for (Json network : old.at("lookups")) {
    network["features"] = Json(network.at("treatment"));
    member["networks"].push_back(std::move(network));
  }
  for (Json design : old.value("designs", Json::array())) {
    design["share"] = std::min(design.at("share").get<double>() / share, 1.0);
    member["designs"].push_back(std::move(design));
  }
  return member;
}

}  // namespace

Json from_earlier_format(const Json& old) {
  Json model{{"target", migrated_column(old.at("target"))},
             {"inputs", Json::array()},
             {"outputs", migrated_outputs(old)},
             {"members", Json::array()}};
  for (const Json& input : old.at("inputs")) model["inputs"].push_back(migrated_column(input));
  const auto dense_votes = static_cast<double>(old.at("networks").size());
  double lookup_votes = 0;
  if (old.contains("lookups")) {
    for (const Json& network : old.at("lookups")) lookup_votes += network.at("votes").get<double>();
  }
  const double votes = dense_votes + lookup_votes;
  if (dense_votes > 0) model["members"].push_back(migrated_dense(old, dense_votes / votes));
  if (lookup_votes != 0) model["members"].push_back(migrated_lookups(old, lookup_votes / votes));
  return model;
}

}  // namespace lasius::detail
