#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/formats/source_column.hpp"

namespace lasius::detail {

/// Reads a column's times. Only the whole column can show the order of a date's parts and the
/// century of two digits, so the cells that depend on those wait for `settle`.
class TimeCells {
 public:
  explicit TimeCells(const SourceColumn& column);

  /// Returns false, and adds nothing, if the text does not fit the column.
  bool add(std::string_view text, SourceColumn& column);
  /// Why `add` refused this text.
  [[nodiscard]] Notice why_refused(std::string_view text, const SourceColumn& column) const;

  /// Gives the waiting cells their values, by a notation that then holds for all later cells.
  /// Returns the problem if several orders are left.
  std::optional<Notice> settle(SourceColumn& column);
  /// Set if the dates have overruled the order that the column came with.
  [[nodiscard]] const std::optional<Notice>& order_notice() const { return order_notice_; }

 private:
  struct WaitingCell {
    std::size_t row;
    std::array<double, all_date_orders.size()> seconds;
    bool has_short_year;
  };

  [[nodiscard]] std::optional<Notice> clash_of(const WrittenTime& time,
                                               const SourceColumn& column) const;
  void note_colons(std::string_view text, std::size_t row);
  void settle_minutes(SourceColumn& column);
  [[nodiscard]] bool read_alike(DateOrder one, DateOrder other) const;
  [[nodiscard]] std::bitset<32> days_of_month(DateOrder order) const;
  [[nodiscard]] std::vector<DateOrder> likely_orders(std::optional<DateOrder> expected) const;

  DateOrders orders_ = any_date_order;  ///< Those by which all cells so far are dates.
  DateOrders unusual_orders_;
  std::string narrowed_by_;  ///< The last cell that ruled an order out.
  std::string first_ambiguous_;
  std::optional<bool> is_on_calendar_;
  bool has_durations_ = false;
  std::vector<std::size_t> two_part_rows_;  ///< Those with cells like 45:10.
  bool has_short_hours_ = false;            ///< As in 1:05:00.
  bool has_long_hours_ = false;             ///< As in 01:05:00.
  std::vector<WaitingCell> waiting_;
  std::optional<Notice> order_notice_;
};

}  // namespace lasius::detail
