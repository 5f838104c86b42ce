#include "program/c/c_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "program/c/c_literals.hpp"
#include "program/c/c_routines.hpp"

namespace lasius::detail {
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

std::string name_list(std::string_view name, const Items& texts) {
  Items items;
  for (const std::string& text : texts) items.push_back(c_string(text));
  items.emplace_back("0");
  return c_array(fmt::format("char* const @_{}_names", name), items);
}

/// The header's text, with @ for the prefix. `c_string` keeps that sign out of users' text.
class CHeader {
 public:
  explicit CHeader(const Shipment& shipment)
      : shipment_(shipment),

        slots_(slots_of(shipment.inputs)) {
    for (const Column& input : shipment.inputs)
      (input.holds_numbers() ? number_names_ : label_names_).push_back(input.name);
    replace_gap_codes();
    std::size_t first_result = 0;
    for (const TargetProgram& target : shipment.targets) {
      outputs_ = target.program.outputs;
      add_statement(fmt::format("{{ double* const outputs = &results[{}];", first_result));
      for (const Operation& operation : target.program.operations)
        std::visit([this](const auto& own) { this->add(own); }, operation);
      add_statement("}");
      first_result += target.program.results();
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text(c_source::introduction);
    text += fmt::format("typedef {} @_real;\n", shipment_.needs_doubles ? "double" : "float");
    text +=
        fmt::format("enum {{ @_number_count = {}, @_label_count = {}, @_output_count = {} }};\n",
                    number_names_.size(), label_names_.size(), shipment_.output_names.size());
    text +=
        name_list("number", number_names_) + name_list("label", label_names_) +
        name_list("class", shipment_.targets.size() == 1 ? shipment_.targets.front().target.labels
                                                         : Items{}) +
        name_list("output", shipment_.output_names);
    text += "\n/* All that follows serves @_predict, which comes last. */\n";
    if (!points_.empty()) text += c_array("double @_points", points_);
    if (!weights_.empty()) text += c_array("float @_weights", weights_);
    if (!codes_.empty()) text += c_array("long long @_codes", codes_);
    if (reads_labels_) text += vocabularies();
    for (const std::string_view routine : routines_) text += routine;
    for (const auto& [type, items] : records_)
      text += '\n' + c_array(fmt::format("@_{0} @_{0}_list", type), items);

    text += c_source::predict_begins;
    if (most_units_ > 0) text += fmt::format("  float units[2][{}] = {{{{0.0f}}}};\n", most_units_);
    if (reads_labels_) text += c_source::find_labels;
    return text + body_ + std::string(c_source::predict_ends);
  }

 private:
  /// Each `store` appends to an array of the header, and returns the offset.
  std::size_t store(std::span<const float> numbers) {
    for (const float number : numbers) weights_.push_back(c_float(number));
    return weights_.size() - numbers.size();
  }
  std::size_t store(std::span<const double> numbers) {
    for (const double number : numbers) points_.push_back(c_double(number));
    return points_.size() - numbers.size();
  }

  /// Returns an initialiser for each cross.
  Items store(std::span<const Cross> crosses) {
    Items records;
    for (const auto& [first, second, pairs] : crosses) {
      records.push_back(braced(slots_[first], slots_[second], codes_.size(), pairs.size()));
      for (const std::uint64_t code : pairs) codes_.push_back(std::to_string(code));
    }
    return records;
  }

  /// A routine comes after those that it calls.
  void need(std::initializer_list<std::string_view> routines) {
    for (const std::string_view routine : routines) {
      if (std::ranges::count(routines_, routine) == 0) routines_.push_back(routine);
    }
  }

  void add_statement(std::string_view statement) { body_ += fmt::format("  {}\n", statement); }

  /// Appends the records to the list of their type, and loops over them, with r for the index.
  void for_each_record(std::string_view type, const Items& records, std::string_view statement) {
    Items& list = records_[type];
    add_statement(fmt::format("for (long r = {}; r < {}; ++r) {}", list.size(),
                              list.size() + records.size(), statement));
    list.insert(list.end(), records.begin(), records.end());
  }

  /// `record_of` takes a feature and its first row.
  template <class List, class RecordOf>
  void add_features(std::string_view type, std::initializer_list<std::string_view> routines,
                    const List& features, const RecordOf& record_of) {
    if (features.empty()) return;
    need(routines);
    Items records;
    for (const auto& placed : features)
      records.push_back(record_of(placed.feature, placed.first_row));
    const bool of_labels = type == "label" || type == "pair";
    reads_labels_ = reads_labels_ || of_labels;
    for_each_record(type, records,
                    fmt::format("@_add_{0}(&{1}, &@_{0}_list[r], {2});", type, table_,
                                of_labels ? "indices" : "numbers"));
  }

  void add_number_features(const LookUp& look_up) {
    using namespace c_source;
    add_features("curve", {clamp, add_row, search, calendar, curve}, look_up.curves,
                 [&](const Curve& own, std::size_t row) {
                   return braced(slots_[own.input], c_name_of(own.cycle), store(own.knots),
                                 own.knots.size(), row);
                 });
    add_features("value", {add_row, search, value}, look_up.values,
                 [&](const Embedding& own, std::size_t row) {
                   return braced(slots_[own.input], store(own.numbers), own.numbers.size(), row);
                 });
    add_features("term", {clamp, add_row, term}, look_up.terms,
                 [&](const Term& own, std::size_t row) {
                   return braced(c_double(own.centre), c_double(own.factor), c_double(own.power),
                                 slots_[own.input], row);
                 });
    add_features(
        "line", {clamp, add_row, line}, look_up.lines, [&](const Line& own, std::size_t row) {
          const Scale& scale = own.scale;
          return braced(c_double(own.fill), c_double(scale.lowest), c_double(scale.highest),
                        c_double(scale.offset), c_double(scale.factor), slots_[own.input], row);
        });
    add_features("wave", {clamp, add_row, calendar, wave}, look_up.waves,
                 [&](const Wave& own, std::size_t row) {
                   return braced(slots_[own.input], c_name_of(own.cycle), row);
                 });
  }

  void add_label_features(const LookUp& look_up) {
    const Items crosses = store(look_up.crosses);
    std::vector<Placed<LabelPositions>> singles;
    std::vector<Placed<LabelPositions>> pairs;
    for (const auto& placed : look_up.labels)
      (placed.feature.cross ? pairs : singles).push_back(placed);
    add_features("label", {c_source::add_row, c_source::label}, singles,
                 [&](const LabelPositions& own, std::size_t row) {
                   return braced(slots_[own.input], store(own.positions), row);
                 });
    add_features("pair", {c_source::add_row, c_source::find_pair, c_source::pair}, pairs,
                 [&](const LabelPositions& own, std::size_t row) {
                   return braced(crosses[*own.cross], store(own.positions), row);
                 });
  }

  void add(const LookUp& look_up) {
    need({c_source::add_multiple, c_source::look_up});
    const std::size_t width = look_up.shape.size();
    most_units_ = std::max(most_units_, width);
    table_ = fmt::format("table_{}", tables_++);
    const std::size_t rows = store(look_up.table);
    add_statement(
        fmt::format("const @_table {} = {{units[{}], {}, {}}};", table_, side_, rows, width));
    add_statement(fmt::format("@_start_sums(&{}, {});", table_, store(look_up.biases)));
    add_number_features(look_up);
    add_label_features(look_up);
  }

  /// An expression for the number that a feature takes from the row.
  std::string number_of(const Curve& curve, const Items& crosses) {
    const std::size_t slot = slots_[curve.input];
    if (curve.cycle) {
      need({c_source::clamp, c_source::calendar});
      return fmt::format("isnan(numbers[{0}]) ? numbers[{0}] : @_phase({1}, numbers[{0}])", slot,
                         c_name_of(curve.cycle));
    }
    if (curve.by_label.empty()) return fmt::format("numbers[{}]", slot);
    reads_labels_ = true;
    std::string index = fmt::format("indices[{}]", slot);
    if (curve.cross) {
      need({c_source::find_pair});
      Items& list = records_["cross"];
      index = fmt::format("@_find_pair(&@_cross_list[{}], indices)", list.size());
      list.push_back(crosses[*curve.cross]);
    }
    return fmt::format("(double)@_weights[{} + {}]", store(curve.by_label), index);
  }

  void add(const Forest& forest) {
    const std::size_t units = forest.biases.size();
    most_units_ = std::max(most_units_, units);
    add_statement(fmt::format("for (long k = 0; k < {}; ++k) units[{}][k] = @_weights[{} + k];",
                              units, side_, store(forest.biases)));
    if (forest.trees() == 0) return;

    const std::string features = fmt::format("features_{}", tables_++);
    const std::vector<Curve>& curves = forest.features.curves;
    const Items crosses = store(forest.features.crosses);
    add_statement(fmt::format("double {}[{}];", features, curves.size()));
    for (std::size_t f = 0; f < curves.size(); ++f)
      add_statement(fmt::format("{}[{}] = {};", features, f, number_of(curves[f], crosses)));

    need({c_source::add_multiple, c_source::forest});
    Items& cuts = records_["cut"];
    add_statement(fmt::format("@_add_trees(&units[{}][{}], {}, {}, &@_cut_list[{}], {}, {});",
                              side_, units - forest.width, forest.width, features, cuts.size(),
                              forest.trees(), store(forest.leaves)));
    for (const TreeCut& cut : forest.cuts)
      cuts.push_back(braced(c_double(least_number_above(forest.border_of(cut))), cut.feature));
  }

  void add(const Multiply& layer) {
    need({c_source::multiply});
    most_units_ = std::max(most_units_, layer.shape.size());
    const std::size_t weights = store(layer.weights);
    const std::size_t biases = store(layer.biases);
    add_statement(fmt::format("@_multiply(units[{}], units[{}], {}, {}, {}, {}, {});", side_,
                              1 - side_, layer.shape.networks, layer.inputs, layer.shape.units,
                              weights, biases));
    side_ = 1 - side_;
  }

  void add(const Activate& activate) {
    need({c_source::activate});
    add_statement(fmt::format("@_activate(units[{}], {}, {});", side_, activate.shape.size(),
                              c_name_of(activate.unit)));
  }

  void add(const Softmax& softmax) {
    need({c_source::softmax});
    add_statement(fmt::format("@_softmax(units[{}], {}, {});", side_, softmax.shape.networks,
                              softmax.shape.units));
  }

  void add(const Vote& vote) {
    need({c_source::vote});
    add_statement(fmt::format("@_vote(outputs, units[{}], {}, {}, {});", side_, vote.shares.size(),
                              outputs_, store(vote.shares)));
  }

  void add(const Rescale& rescale) {
    need({c_source::rescale});
    const std::size_t factors = store(rescale.factors);
    add_statement(fmt::format("@_rescale(outputs, {}, {}, {});", outputs_, factors,
                              store(rescale.constants)));
  }

  void add(const Exponentiate& exponential) {
    add_statement(fmt::format("outputs[0] = fmax(exp(fmin(outputs[0], {})) - {}, 0.0);",
                              c_double(Exponentiate::largest_logarithm),
                              c_double(exponential.shift)));
  }

  void add(const Normalise& /*normalise*/) {
    need({c_source::normalise});
    add_statement(fmt::format("@_normalise(outputs, {});", outputs_));
  }

  void add(const FollowTrends& follow) {
    need({c_source::trend});
    Items records;
    for (const Trend& trend : follow.trends) {
      records.push_back(braced(c_double(trend.start), c_double(trend.side), c_double(trend.reach),
                               c_double(trend.slope), c_double(trend.growth), c_double(trend.level),
                               slots_[trend.input]));
    }
    add_statement("double rise = 0.0;");
    for_each_record("trend", records, "rise += @_rise(&@_trend_list[r], numbers, outputs[0]);");
    add_statement(follow.are_shares ? "outputs[0] *= rise >= 0.0 ? 1.0 + rise : 1.0 / (1.0 - rise);"
                                    : "outputs[0] += rise;");
  }

  void add(const Expose& expose) {
    add_statement(fmt::format("outputs[0] *= numbers[{}];", slots_[expose.input]));
  }

  void add(const Quantiles& quantiles) {
    add_statement("double doubt = 0.0;");
    Items trends;
    for (const Trend& trend : quantiles.trends) {
      trends.push_back(braced(c_double(trend.start), c_double(trend.side), c_double(trend.reach),
                              c_double(trend.doubt), c_double(std::abs(trend.slope)),
                              slots_[trend.input]));
    }
    if (!trends.empty()) {
      need({c_source::doubt});
      for_each_record("doubt", trends,
                      "doubt = hypot(doubt, @_doubt_of(&@_doubt_list[r], numbers));");
    }
    need({c_source::clamp, c_source::quantiles});
    const std::size_t starts = store(quantiles.band_starts);
    const std::size_t offsets = store(quantiles.offsets);
    const std::string record =
        braced(c_double(quantiles.scale.shift), c_double(quantiles.lowest),
               c_double(quantiles.highest), static_cast<int>(quantiles.scale.kind),
               quantiles.rises_are_shares ? 1 : 0, quantiles.count(), starts,
               quantiles.band_starts.size(), offsets, store(quantiles.deviations));
    for_each_record(
        "quantiles", {record},
        fmt::format(
            "@_add_quantiles(outputs, &@_quantiles_list[r], exp((double)units[{}][0]), doubt);",
            side_));
  }

  void replace_gap_codes() {
    Items records;
    for (std::size_t input = 0; input < slots_.size(); ++input) {
      for (const double code : gap_codes_of(shipment_.inputs[input]))
        records.push_back(braced(c_double(code), slots_[input]));
    }
    if (records.empty()) return;
    need({c_source::gap_code});
    body_ += c_source::copy_numbers;
    for_each_record("gap_code", records, "@_replace_code(cells, &@_gap_code_list[r]);");
  }

  [[nodiscard]] std::string vocabularies() const {
    Items words;
    Items columns;
    for (const Column& column : shipment_.inputs) {
      if (column.holds_numbers()) continue;
      columns.push_back(braced(words.size(), column.labels.size()));
      std::vector<std::size_t> order(column.labels.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::sort(order, {},
                        [&](std::size_t label) { return std::string_view(column.labels[label]); });
      for (const std::size_t label : order)
        words.push_back(braced(c_string(column.labels[label]), label));
    }
    return std::string(c_source::vocabulary_types) + c_array("@_word @_words", words) +
           c_array("@_vocabulary @_vocabularies", columns) + std::string(c_source::find_label);
  }

  const Shipment& shipment_;
  std::size_t outputs_ = 0;  ///< Of the current target.
  std::vector<std::size_t> slots_;
  Items number_names_;
  Items label_names_;

  Items weights_;
  Items points_;
  Items codes_;
  std::map<std::string_view, Items> records_;  ///< By the name of their type.
  std::vector<std::string_view> routines_;
  std::string body_;  ///< Of @_predict.

  bool reads_labels_ = false;
  std::size_t most_units_ = 0;
  std::size_t side_ = 0;  ///< Which of the two arrays holds the units.
  std::size_t tables_ = 0;
  std::string table_;  ///< The name of the latest table.
};

bool is_c_identifier(std::string_view name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto may_follow = [&](char c) {
    return is_letter(c) || c == '_' || (c >= '0' && c <= '9');
  };
  return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, may_follow);
}

}  // namespace

std::string c_header_of(const Shipment& shipment, const std::string& name) {
  require(is_c_identifier(name), "name", in_quotes(name),
          "a letter and then letters, digits or underscores");
  std::string header;
  for (const char c : CHeader(shipment).text())
    header += c == '@' ? std::string_view(name) : std::string_view(&c, 1);
  return header;
}

}  // namespace lasius::detail
