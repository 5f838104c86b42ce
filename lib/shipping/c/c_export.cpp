#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "lasius/shipping.hpp"
#include "shipping/c/c_literals.hpp"
#include "shipping/c/c_routines.hpp"
#include "shipping/flat_model.hpp"

namespace lasius {
namespace detail {
namespace {

using Items = std::vector<std::string>;

/// The initialiser of a struct.
template <class... Fields>
std::string braced(const Fields&... fields) {
  return fmt::format("{{{}}}", fmt::join(Items{fmt::format("{}", fields)...}, ", "));
}

std::string_view c_name_of(std::optional<Cycle> cycle) {
  constexpr std::array<std::string_view, 4> names{"@_day", "@_week", "@_month", "@_year"};
  return cycle ? names.at(static_cast<std::size_t>(*cycle)) : "@_no_cycle";
}

std::string_view c_name_of(RowUnit unit) {
  constexpr std::array<std::string_view, 4> names{"@_hard_swish", "@_relu", "@_tanh", "@_logistic"};
  return names.at(static_cast<std::size_t>(unit));
}

std::string_view c_name_of(Head head) {
  if (head == Head::softmax_entropy) return "@_softmax";
  return head == Head::logistic_squared ? "@_logistic" : "@_linear";
}

/// The features of one kind, from all banks.
struct FeatureList {
  std::string_view type;     ///< Its name in C, without the prefix.
  std::string_view routine;  ///< It declares the type too.
  std::string_view cells;    ///< What the routine reads the row from.
  Items items{};
};

/// The header's text, with @ for the prefix. `c_string` keeps that sign out of users' text.
class CHeader {
 public:
  explicit CHeader(const FlatModel& model) : model_(model) {
    for (const Bank& bank : model.banks) {
      add_number_features(bank);
      add_label_features(bank);
      add_networks(bank);
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text(c_source::introduction);
    text += sizes_and_names();
    text += c_source::network_types;
    text += c_array("@_layer @_layers", layers_) + c_array("@_bank @_banks", banks_);
    text += c_array("double @_points", points_) + c_array("float @_weights", weights_);
    if (!pairs_.items.empty()) text += c_array("long long @_codes", codes_);
    if (reads_labels()) text += vocabularies();
    text += c_source::table_routines;
    if (!curves_.items.empty() || !values_.items.empty()) text += c_source::search_routine;
    if (!curves_.items.empty() || !waves_.items.empty()) text += c_source::calendar_routine;
    for (const FeatureList* list : lists()) {
      const bool serves_pairs = list == &labels_ && reads_labels();
      if (!list->items.empty() || serves_pairs) text += list->routine;
      if (list->items.empty()) continue;
      text += '\n' + c_array(fmt::format("@_{0} @_{0}_features", list->type), list->items);
    }
    text += c_source::network_routines;
    text += adjustment();
    return text + predict_function() + "\n#endif\n";
  }

 private:
  [[nodiscard]] std::array<const FeatureList*, 7> lists() const {
    return {&curves_, &values_, &terms_, &lines_, &waves_, &labels_, &pairs_};
  }
  [[nodiscard]] bool reads_labels() const {
    return !labels_.items.empty() || !pairs_.items.empty();
  }

  /// These two append to an array, and return the place.
  std::size_t store(std::span<const float> numbers) {
    for (const float number : numbers) weights_.push_back(c_float(number));
    return weights_.size() - numbers.size();
  }
  std::size_t store(std::span<const double> numbers) {
    for (const double number : numbers) points_.push_back(c_double(number));
    return points_.size() - numbers.size();
  }

  void add_number_features(const Bank& bank) {
    const std::size_t index = banks_.size();
    for (const auto& [slot, curve, first_row] : bank.curves) {
      curves_.items.push_back(braced(index, slot, c_name_of(curve.cycle), store(curve.knots),
                                     curve.knots.size(), first_row));
    }
    for (const auto& [slot, embedding, first_row] : bank.values) {
      values_.items.push_back(
          braced(index, slot, store(embedding.numbers), embedding.numbers.size(), first_row));
    }
    for (const auto& [slot, term, row] : bank.terms) {
      terms_.items.push_back(braced(c_double(term.centre), c_double(term.factor),
                                    c_double(term.power), index, slot, row));
    }
    for (const auto& [slot, scale, fill, row] : bank.lines) {
      lines_.items.push_back(braced(c_double(fill), c_double(scale.lowest), c_double(scale.highest),
                                    c_double(scale.offset), c_double(scale.factor), index, slot,
                                    row));
    }
    for (const auto& [slot, cycle, first_row] : bank.waves) {
      waves_.items.push_back(braced(index, slot, c_name_of(cycle), first_row));
    }
  }

  void add_label_features(const Bank& bank) {
    const std::size_t index = banks_.size();
    std::vector<std::size_t> first_codes;
    for (const LabelPairs& pairs : bank.pairs) {
      first_codes.push_back(codes_.size());
      for (const std::uint64_t code : pairs.codes) codes_.push_back(std::to_string(code));
    }
    for (const LabelFeature& feature : bank.labels) {
      const std::size_t positions = store(feature.positions);
      if (!feature.pairs) {
        labels_.items.push_back(braced(index, feature.slot, positions, feature.first_row));
        continue;
      }
      const auto& [first, second, codes] = bank.pairs[*feature.pairs];
      pairs_.items.push_back(braced(index, first, second, first_codes[*feature.pairs], codes.size(),
                                    positions, feature.first_row));
    }
  }

  void add_networks(const Bank& bank) {
    banks_.push_back(braced(bank.networks(), layers_.size(), bank.layers.size(), sums_,
                            store(bank.shares), c_name_of(bank.unit), c_name_of(bank.head)));
    sums_ += bank.width();
    for (const FlatLayer& layer : bank.layers) {
      const std::size_t weights = store(layer.weights);
      const std::size_t biases = store(layer.biases);
      layers_.push_back(braced(weights, biases, layer.inputs, layer.units));
      widest_ = std::max(widest_, layer.units);
    }
  }

  static std::string name_list(std::string_view name, const Items& texts) {
    Items items;
    for (const std::string& text : texts) items.push_back(c_string(text));
    items.emplace_back("0");
    return c_array(fmt::format("char* const @_{}_names", name), items);
  }

  static Items names_of(std::span<const Column> columns) {
    Items names;
    for (const Column& column : columns) names.push_back(column.name);
    return names;
  }

  [[nodiscard]] std::string sizes_and_names() const {
    return fmt::format("typedef {} @_real;\n", model_.needs_doubles() ? "double" : "float") +
           fmt::format("enum {{ @_number_count = {}, @_label_count = {}, @_output_count = {} }};\n",
                       model_.numbers.size(), model_.labels.size(), model_.outputs()) +
           name_list("number", names_of(model_.numbers)) +
           name_list("label", names_of(model_.labels)) + name_list("class", model_.target.labels) +
           fmt::format(
               "\n/* All that follows serves @_predict, which comes last. */\n"
               "enum {{ @_bank_count = {}, @_sum_count = {}, @_widest_layer = {} }};\n",
               banks_.size(), sums_, widest_);
  }

  [[nodiscard]] std::string vocabularies() const {
    Items words;
    Items columns;
    for (const Column& column : model_.labels) {
      columns.push_back(braced(words.size(), column.labels.size()));
      std::vector<std::size_t> order(column.labels.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::sort(order, {},
                        [&](std::size_t label) { return std::string_view(column.labels[label]); });
      for (const std::size_t label : order)
        words.push_back(braced(c_string(column.labels[label]), label));
    }
    return std::string(c_source::vocabulary_types) + c_array("@_word @_words", words) +
           c_array("@_vocabulary @_vocabularies", columns);
  }

  [[nodiscard]] std::string adjustment() const {
    const auto listed = [](std::string_view declaration, std::span<const double> numbers) {
      Items items;
      for (const double number : numbers) items.push_back(c_double(number));
      return c_array(declaration, items);
    };
    std::string text = '\n' + listed("double @_factors", model_.adjustment.factors) +
                       listed("double @_constants", model_.adjustment.constants);
    Items trends;
    for (const Trend& trend : model_.adjustment.trends) {
      trends.push_back(braced(c_double(trend.start), c_double(trend.side), c_double(trend.reach),
                              c_double(trend.slope), c_double(trend.growth), c_double(trend.level),
                              trend.input));
    }
    if (!trends.empty()) text += std::string(c_source::trend) + c_array("@_trend @_trends", trends);
    Items codes;
    for (const auto& [slot, code] : model_.gap_codes) codes.push_back(braced(c_double(code), slot));
    if (!codes.empty())
      text += std::string(c_source::gap_code) + c_array("@_gap_code @_gap_codes", codes);
    return text;
  }

  [[nodiscard]] std::string give_number() const {
    const TargetScale& target = model_.target_scale;
    std::string text = fmt::format("  double value = {} + means[0] * {};\n",
                                   c_double(target.scale.offset), c_double(target.unit()));
    if (target.is_logarithmic()) {
      text += fmt::format("  value = fmax(exp(fmin(value, {})) - {}, 0.0);\n",
                          c_double(largest_logarithm), c_double(target.shift));
    }
    text += "  value = @_factors[0] * value + @_constants[0];\n";
    if (!model_.adjustment.trends.empty()) {
      text += c_source::sum_rises;
      text += target.is_logarithmic()
                  ? "  value *= rise >= 0.0 ? 1.0 + rise : 1.0 / (1.0 - rise);\n"
                  : "  value += rise;\n";
    }
    return text + "  out[0] = (@_real)value;\n";
  }

  [[nodiscard]] std::string predict_function() const {
    std::string text(c_source::predict_begins);
    if (!model_.gap_codes.empty()) text += c_source::replace_gap_codes;
    if (reads_labels()) text += c_source::find_labels;
    for (const FeatureList* list : lists()) {
      if (list->items.empty()) continue;
      text += fmt::format(
          "  for (long f = 0; f < {0}; ++f) @_add_{1}(sums, &@_{1}_features[f], {2});\n",
          list->items.size(), list->type, list->cells);
    }
    text += c_source::run_networks;
    text += model_.predicts_classes() ? std::string(c_source::give_probabilities) : give_number();
    return text + "}\n";
  }

  const FlatModel& model_;
  Items weights_;
  Items points_;
  Items codes_;
  Items layers_;
  Items banks_;
  std::size_t sums_ = 0;
  std::size_t widest_ = 0;
  FeatureList curves_{"curve", c_source::curve, "numbers"};
  FeatureList values_{"value", c_source::value, "numbers"};
  FeatureList terms_{"term", c_source::term, "numbers"};
  FeatureList lines_{"line", c_source::line, "numbers"};
  FeatureList waves_{"wave", c_source::wave, "numbers"};
  FeatureList labels_{"label", c_source::label, "indices"};
  FeatureList pairs_{"pair", c_source::pair, "indices"};
};

bool is_c_identifier(std::string_view name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto may_follow = [&](char c) {
    return is_letter(c) || c == '_' || (c >= '0' && c <= '9');
  };
  return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, may_follow);
}

}  // namespace
}  // namespace detail

Export export_c(const Model& model, const std::string& name) {
  detail::require(detail::is_c_identifier(name), "name", detail::in_quotes(name),
                  "a letter and then letters, digits or underscores");
  const detail::FlatModel flat = detail::flattened(detail::ModelParts::of(model));
  Export header;
  for (const char c : detail::CHeader(flat).text()) {
    header.contents += c == '@' ? std::string_view(name) : std::string_view(&c, 1);
  }
  return header;
}

}  // namespace lasius
