#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "lasius/mining.hpp"
#include "options/flags.hpp"
#include "output/compressed_file.hpp"
#include "output/console.hpp"
#include "output/csv.hpp"
#include "report/text_table.hpp"

namespace lasius::cli {
namespace {

using Names = std::vector<std::string>;

std::string joined(const std::vector<int>& items, const Names& names,
                   std::string_view between = ", ") {
  std::string text;
  for (const int& item : items)
    text.append(&item == items.data() ? "" : between).append(names[item]);
  return text;
}

/// There may be millions, so they are written as they are spelt out.
void write_json(const Mined& mined, const Baskets& baskets, const Console& console) {
  Names quoted;
  for (const std::string& name : baskets.names) quoted.push_back(json_text(name));
  Console::write(fmt::format(R"({{"baskets": {}, "itemsets": [)", baskets.contents.size()));
  for (const Itemset& set : mined.itemsets) {
    Console::write(fmt::format("{}\n{{\"items\": [{}], \"count\": {}}}",
                               &set == mined.itemsets.data() ? "" : ",", joined(set.items, quoted),
                               set.count));
  }
  Console::write("], \"rules\": [");
  for (const Rule& rule : mined.rules) {
    Console::write(fmt::format(
        "{}\n"
        R"({{"if": [{}], "then": [{}], "count": {}, "support": {}, "confidence": {}, "lift": {}}})",
        &rule == mined.rules.data() ? "" : ",", joined(rule.given, quoted),
        joined(rule.then, quoted), rule.count, rule.support, rule.confidence, rule.lift));
  }
  Console::write(fmt::format("], \"notices\": {}}}\n", json_text(console.notices())), true);
}

std::string as_csv(const Mined& mined, const Names& names, bool of_rules) {
  const auto cell = [&](const std::vector<int>& items) { return csv_cell(joined(items, names)); };
  std::string text = of_rules ? "if,then,count,support,confidence,lift\n" : "items,count\n";
  for (const Rule& rule : mined.rules) {
    text += fmt::format("{},{},{},{},{},{}\n", cell(rule.given), cell(rule.then), rule.count,
                        rule.support, rule.confidence, rule.lift);
  }
  for (const Itemset& set : std::span(mined.itemsets).first(of_rules ? 0 : mined.itemsets.size())) {
    text += fmt::format("{},{}\n", cell(set.items), set.count);
  }
  return text;
}

std::string strongest(const Mined& mined, const Baskets& baskets, bool of_rules, std::size_t top) {
  std::vector<TextRow> rows{of_rules ? TextRow{"if", "then", "support %", "confidence %", "lift"}
                                     : TextRow{"items", "count"}};
  for (const Rule& rule : std::span(mined.rules).first(std::min(top, mined.rules.size()))) {
    rows.push_back({joined(rule.given, baskets.names), joined(rule.then, baskets.names),
                    fmt::format("{:.3g}", 100 * rule.support),
                    fmt::format("{:.1f}", 100 * rule.confidence),
                    fmt::format("{:.2f}", rule.lift)});
  }
  std::vector<Itemset> commonest(of_rules ? 0 : std::min(top, mined.itemsets.size()));
  std::ranges::partial_sort_copy(mined.itemsets, commonest, [](const Itemset& a, const Itemset& b) {
    return std::tie(b.count, a.items) < std::tie(a.count, b.items);
  });
  for (const Itemset& set : commonest)
    rows.push_back({joined(set.items, baskets.names), std::to_string(set.count)});
  const bool cut = top < (of_rules ? mined.rules.size() : mined.itemsets.size());
  return fmt::format("{} baskets have {} frequent itemsets{}.\n{}{}", baskets.contents.size(),
                     mined.itemsets.size(),
                     of_rules ? fmt::format(" and {} rules", mined.rules.size()) : "",
                     rows.size() > 1 ? '\n' + align(rows, of_rules ? 2 : 1) : "",
                     cut ? "\n--csv and --json give them all.\n" : "");
}

class Mine final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"mine",
            "Find what goes together in baskets or a table",
            {"lasius mine labor.arff --min-support 25% --min-confidence 0.9",
             "lasius mine labor.arff --min-support 20 --max-length 3 -o itemsets.csv"}};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("DATA", path_, "Baskets, one a line; transaction,item rows; or a table");
    arguments.option("--min-support", "S", "Required: a count, as 50, or a share, as 2.5% or 0.025",
                     [&](const Value& value) { read_support(value); });
    arguments.option("--min-confidence", "C",
                     "Also find the rules that are this sure, as 0.8 or 80%",
                     [&](const Value& value) {
                       options_.min_confidence = share_in(value);
                       if (options_.min_confidence < 0 || options_.min_confidence > 1)
                         value.reject("from 0 to 1, or from 0% to 100%");
                     });
    arguments.option("--max-length", "N", options_.max_length,
                     "At most N items in an itemset or a rule");
    arguments.option("--max-results", "N", options_.max_results,
                     "Give up past N itemsets or rules (default 3000000)");
    arguments.choice<BasketFormat>("--format", format_,
                                   {{"baskets", BasketFormat::baskets},
                                    {"table", BasketFormat::table},
                                    {"pairs", BasketFormat::pairs},
                                    {"one-hot", BasketFormat::one_hot}},
                                   "Default: by the content");
    arguments.option("--threads", "N", options_.threads,
                     "Use at most N threads (default: all cores)");
    arguments.add(options_of(dialect_));
    arguments.section("Output");
    arguments.option("--top", "N", top_, "Show the N strongest (default 20)");
    arguments.flag("--csv", csv_, "Print every rule as CSV; without rules, every itemset");
    arguments.option("-o,--output", "OUT.csv", output_, "Write that CSV to a file");
  }

  Exit run(Console& console) override {
    if (!has_support_) throw OptionError("--min-support is required; see lasius mine --help");
    if (csv_ && console.wants_json()) throw OptionError("give --csv or --json, not both");
    if (output_) check_output(*output_, {path_});
    Baskets baskets = read_baskets(path_, format_, dialect_);
    console.notify(baskets.notices);
    const Mined mined = mine(baskets, options_);
    const bool of_rules = options_.min_confidence.has_value();
    if (output_) replace_text(*output_, as_csv(mined, baskets.names, of_rules));
    if (console.wants_json()) {
      write_json(mined, baskets, console);
    } else {
      if (Console::is_terminal())
        std::ranges::transform(baskets.names, baskets.names.begin(), printable);
      Console::write(
          csv_ ? as_csv(mined, baskets.names, of_rules) : strongest(mined, baskets, of_rules, top_),
          true);
    }
    return Exit::done;
  }

 private:
  static double share_in(const Value& value) {
    const bool percent = value.text.ends_with('%');
    double number = 0;
    Value{value.option, value.text.substr(0, value.text.size() - (percent ? 1 : 0))}.read(number);
    return percent ? number / 100 : number;
  }

  void read_support(const Value& value) {
    const double number = share_in(value);
    // 1 is one basket, and 1.0 is all of them.
    const bool has_decimals = value.text.find('.') != std::string::npos;
    const bool share = value.text.ends_with('%') || number < 1 || (number == 1 && has_decimals);
    constexpr double largest_count = 1e15;  // a double holds every whole number up to it
    const bool is_legal =
        share ? number <= 1 : number <= largest_count && number == std::floor(number);
    if (number <= 0 || !is_legal)
      value.reject("a whole count, a share between 0 and 1, or a percentage up to 100%");
    options_.min_support = share ? number : 0;
    options_.min_count = share ? 1 : static_cast<std::size_t>(number);
    has_support_ = true;
  }

  std::string path_;
  std::optional<BasketFormat> format_;
  Dialect dialect_;
  MiningOptions options_;
  bool has_support_ = false;
  std::size_t top_ = 20;
  bool csv_ = false;
  std::optional<std::string> output_;
};

}  // namespace

std::unique_ptr<Command> mine_command() { return std::make_unique<Mine>(); }

}  // namespace lasius::cli
