// AdamW steps on batches of rows, so it needs a table and cannot descend from a point alone. This
// file declares it, and learners/lookup/adam.cpp runs it.
#include "continuous/search/declaration.hpp"
#include "core/checks.hpp"

namespace lasius::detail {

LocalSearchDeclaration declare(Adam& options) {
  const auto for_mini_batches = [options] {
    require(options.epochs != 0U, "epochs", 0, "at least 1");
    require(options.batch != 0U, "batch", 0, "at least 1");
    if (const auto& rate = options.rate) {
      require(*rate > 0 && *rate <= 0.1, "rate", *rate, "above 0 and at most 0.1");
    }
    if (const auto& decay = options.weight_decay) {
      require(*decay >= 0 && *decay <= 1, "weight_decay", *decay, "from 0 to 1");
    }
    if (const auto& dropout = options.dropout) {
      require(*dropout >= 0 && *dropout <= 0.9, "dropout", *dropout, "from 0 to 0.9");
    }
    return options;
  };
  return {.info = {.name = "adam",
                   .parameters = {{"epochs", "epochs", &options.epochs},
                                  {"batch", "batch", &options.batch},
                                  {"rate", "rate", &options.rate},
                                  {"weight_decay", "weight-decay", &options.weight_decay},
                                  {"dropout", "dropout", &options.dropout}}},
          .for_mini_batches = for_mini_batches};
}

}  // namespace lasius::detail
