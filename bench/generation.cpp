// A generation on one thread, against the paper's pseudo-code.
#include <fmt/core.h>

#include "peers/literal_colony.hpp"
#include "support/report.hpp"
#include "support/training.hpp"

namespace lasius::bench {

void measure(Sheet& sheet) {
  for (const bool guided : {false, true}) {
    const TrainOptions options{
        .solver = {.method = guided ? Method(AcoRg{}) : Method(AcoR{}), .run = {.threads = 1}}};
    std::vector<Row> rows;
    std::vector<Samples> leads;
    for (const char* name : {"iris", "pima", "ttt", "cylinder", "segmentation"}) {
      const Dataset data = nine_tenths(read_dataset(sheet.data(fmt::format("uci/{}.arff", name))));
      LiteralColony literal(data, guided);
      const auto times = interleave(5, {[&] { return seconds_a_generation(data, options, 1'000); },
                                        [&] { return literal.seconds_a_generation(0.1); }});
      leads.push_back(times[1] / times[0]);
      rows.push_back({fmt::format("{}, {} x {}", name, data.rows(), data.inputs()), times[0] * 1e6,
                      times[1] * 1e6, leads.back()});
    }
    rows.push_back({"geometric mean", "", "", geometric_mean(leads)});
    sheet.table(fmt::format("A generation of {}: microseconds", guided ? "ACO_Rg" : "ACO_R"),
                {"table", "lasius", "literal", "ratio"}, rows);
  }
}

}  // namespace lasius::bench
