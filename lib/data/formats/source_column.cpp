#include "data/formats/source_column.hpp"

#include <algorithm>
#include <iterator>

#include "data/text/strings.hpp"

namespace lasius::detail {

void SourceColumn::settle_as(const Column& wanted) {
  settle(wanted.type);
  verbatim = only_orders = false;

  notation = wanted.notation;
  unused = wanted.unused;
  if (type != ColumnType::numeric || reads_times()) is_sparse = false;
  gap_like_labels.clear();
  std::ranges::copy_if(wanted.labels, std::back_inserter(gap_like_labels), spells_gap);
}

}  // namespace lasius::detail
