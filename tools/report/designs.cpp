#include "report/designs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <string_view>

#include "lasius/internal/spellings.hpp"

namespace lasius {
namespace {

std::string design_name(std::size_t index) { return {static_cast<char>('A' + index)}; }

std::string_view activation_name(std::optional<Activation> activation) {
  return name_of(activation.value_or(Activation::hard_swish));
}

std::string counted_as(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool has_dense_networks(const Model& model) { return model.lookup_networks() < model.networks(); }

void add_cross_rows(const Model& model, std::vector<TextRow>& rows) {
  std::set<std::array<std::size_t, 2>> crosses;
  for (const Design& design : model.designs())
    crosses.insert(design.crosses.begin(), design.crosses.end());
  for (const auto& cross : crosses) {
    TextRow row{
        fmt::format("{} by {}", model.inputs()[cross[0]].name, model.inputs()[cross[1]].name)};
    for (const Design& design : model.designs()) {
      row.emplace_back(std::ranges::count(design.crosses, cross) > 0 ? "crossed" : "unused");
    }
    rows.push_back(std::move(row));
  }
}

Json settings_of(const Design& design) {
  return {{"hidden", design.hidden},       {"activation", activation_name(design.activation)},
          {"knots", design.knots.numbers}, {"effort", design.effort},
          {"rate", design.rate},           {"weight_decay", design.weight_decay},
          {"dropout", design.dropout},     {"networks", design.networks},
          {"share", design.share}};
}

Json design_json(const Design& design, const std::vector<Column>& inputs) {
  Json json = settings_of(design);
  json["columns"] = Json::array();
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    json["columns"].push_back(
        {{"name", inputs[input].name}, {"use", to_string(design.columns[input])}});
  }
  json["crosses"] = Json::array();
  for (const auto& [first, second] : design.crosses) {
    json["crosses"].push_back(Json::array({inputs[first].name, inputs[second].name}));
  }
  return json;
}

}  // namespace

std::vector<TextRow> design_rows(const Model& model) {
  std::vector<TextRow> rows{{"design", "layers", "activation", "share", "networks", "knots",
                             "effort", "rate", "decay", "dropout"}};
  for (const Design& design : model.designs()) {
    rows.push_back({design_name(rows.size() - 1), fmt::format("{}", fmt::join(design.hidden, "-")),
                    std::string(activation_name(design.activation)),
                    fmt::format("{:.0f}%", 100 * design.share), std::to_string(design.networks),
                    std::to_string(design.knots.numbers), fmt::format("{:.2f}", design.effort),
                    fmt::format("{:.4f}", design.rate), fmt::format("{:.3f}", design.weight_decay),
                    fmt::format("{:.2f}", design.dropout)});
  }
  return rows;
}

std::vector<TextRow> column_rows(const Model& model, std::size_t most) {
  std::vector<TextRow> rows{{"column"}};
  for (std::size_t d = 0; d < model.designs().size(); ++d)
    rows.front().push_back("in " + design_name(d));
  for (std::size_t input = 0; input < model.inputs().size(); ++input) {
    TextRow& row = rows.emplace_back(TextRow{model.inputs()[input].name});
    for (const Design& design : model.designs()) row.emplace_back(to_string(design.columns[input]));
  }
  add_cross_rows(model, rows);
  // Where some must be left out, those that a design uses are the ones to see.
  if (rows.size() > most + 2) {
    const auto is_used = [](const TextRow& row) {
      return std::any_of(row.begin() + 1, row.end(),
                         [](const std::string& use) { return use != "unused"; });
    };
    const auto used_end = std::stable_partition(rows.begin() + 1, rows.end(), is_used);
    const std::size_t kept = std::min(static_cast<std::size_t>(used_end - rows.begin()), most + 1);
    const std::size_t left_out = rows.size() - kept;
    rows.resize(kept);
    rows.push_back({fmt::format("and {} more, which --json lists", left_out)});
    rows.back().resize(rows.front().size());
  }
  return rows;
}

std::string describe_search(const Trained& trained) {
  const Model& model = trained.model;
  const std::string tried = trained.tried.empty()
                                ? "The designs were given"
                                : "The search tried " + counted_as(trained.tried.size(), "design");
  if (model.designs().empty())
    return tried + ", and none clearly beat the default's dense networks.";
  const std::size_t inputs = model.inputs().size();
  const std::string weights = counted_as(model.weights(), "weight");
  if (has_dense_networks(model)) {
    return fmt::format(
        "{}. The model has {} of them, beside the default's dense networks, which use every "
        "column. It has {}.",
        tried, model.designs().size(), weights);
  }
  return fmt::format("{}. The model has {} of them, with {}, and uses {} of {}.", tried,
                     model.designs().size(), weights, inputs - model.unused_columns().size(),
                     counted_as(inputs, "column"));
}

std::string score_caveat(const Trained& trained) {
  if (trained.model.designs().empty()) return "";
  if (has_dense_networks(trained.model)) {
    return "These scores are the dense networks' alone. lasius evaluate measures the whole "
           "model.\n";
  }
  if (trained.tried.size() < 2) return "";
  return "These rows also chose the designs, so the scores are too good. lasius evaluate gives "
         "fair ones.\n";
}

std::string design_text(const Trained& trained) {
  constexpr std::size_t most_columns = 40;
  constexpr std::size_t text_columns = 3;
  const Model& model = trained.model;
  if (model.designs().empty())
    return trained.tried.empty() ? "" : describe_search(trained) + "\n\n";
  const std::vector<TextRow> columns = column_rows(model, most_columns);
  return fmt::format("{}\n\n{}\n{}\n", describe_search(trained),
                     align(design_rows(model), text_columns),
                     align(columns, columns.front().size()));
}

void add_designs(const Trained& trained, Json& result) {
  const Model& model = trained.model;
  result["weights"] = model.weights();
  result["unused_columns"] = model.unused_columns();
  result["designs"] = Json::array();
  for (const Design& design : model.designs()) {
    result["designs"].push_back(design_json(design, model.inputs()));
  }
  result["designs_tried"] = Json::array();
  for (const TriedDesign& tried : trained.tried) {
    Json json = settings_of(tried.design);
    json.update({{"error", tried.error},
                 {"folds", tried.folds},
                 {"weights", tried.weights},
                 {"seconds", tried.elapsed.count()}});
    result["designs_tried"].push_back(std::move(json));
  }
}

}  // namespace lasius
