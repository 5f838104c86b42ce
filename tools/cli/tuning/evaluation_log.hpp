#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "lasius/continuous.hpp"
#include "process/descriptor.hpp"
#include "tuning/run_output.hpp"

namespace lasius::cli {

/// Every run of the user's command: in memory, so that no point runs twice in vain, and in a CSV
/// file that grows by whole lines, so that a killed search loses none. Searches may use one file in
/// turn: each adds to it, with ids of its own, and takes no values from the others.
class EvaluationLog {
 public:
  struct Entry {
    std::size_t id = 0;
    std::vector<double> point{};
    std::vector<double> numbers{};  ///< As in RunOutput. Empty if it failed.
    bool finished = false;
    bool claimed = false;  ///< Whether the colony has asked for it.
    bool told = false;     ///< Whether the colony has counted it.
  };

  /// Which rows of the file belong to a search.
  struct Share {
    /// The first and last id of each stretch of other searches' rows, in order.
    std::vector<std::pair<std::size_t, std::size_t>> other_ids{};
    /// Higher ids belong to later searches. Unset while the search runs, and if it was killed.
    std::optional<std::size_t> last_id{};
  };

  /// What a checkpoint knows.
  struct Resumed {
    std::size_t told = 0;  ///< How many evaluations the colony has counted.
    Share share{};
  };

  /// A new search moves a log of other variables to another file. Throws Error if the file holds
  /// anything else but a log of these variables, or is in use.
  EvaluationLog(const Colony& colony, RunOutput output, const std::optional<std::string>& path,
                const std::optional<Resumed>& resumed);

  /// About the file as it was found.
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

  /// `closing` says that this run will add no more rows.
  [[nodiscard]] Share share(bool closing) const;

  /// The point's entry or, with noise, its first that is unclaimed. A new one has the lowest free
  /// id. Entries stay where they are.
  Entry& claim(std::span<const double> point);

  void finish(Entry& entry, std::vector<double> numbers, const std::string& status, double seconds);

  /// Adds another search's result, which the colony has been told. It gets no row.
  void remember(std::vector<double> point, std::vector<double> numbers);

  /// The file's own rows that the colony has not counted, in their order.
  [[nodiscard]] const std::vector<Entry*>& untold() const { return untold_; }
  /// The entries that gave a value.
  [[nodiscard]] std::vector<const Entry*> runs() const;

 private:
  /// Returns whether the file is a regular one that is ours to read.
  bool open();
  /// Makes the file end with a whole line, and returns its rows.
  std::vector<Entry> read_rows(const std::string& header, bool resuming);
  [[nodiscard]] std::optional<Entry> parse_row(const std::string& line) const;
  [[nodiscard]] std::string read_start(std::size_t most_bytes) const;
  void set_rows_aside();
  [[noreturn]] void refuse_line(std::size_t number) const;
  /// Takes in the rows that are this search's own, and notes the ids of the others.
  void adopt(std::vector<Entry> rows, const Resumed& resumed);
  [[nodiscard]] bool is_of_others(std::size_t id) const;
  /// The id of this search's run with this number, counted from 1.
  [[nodiscard]] std::size_t id_of_run(std::size_t number) const;
  void append(std::string_view line);

  Space space_;
  RunOutput output_;
  bool noisy_;
  bool asynchronous_;
  std::string path_;
  Descriptor file_;
  std::multimap<std::string, Entry> entries_;  ///< By the cells of their points.
  std::vector<Entry*> untold_;
  std::set<std::size_t> loaded_ids_;
  std::vector<std::pair<std::size_t, std::size_t>> other_ids_;
  std::size_t runs_numbered_ = 0;
  std::size_t highest_id_ = 0;  ///< Of the runs that have finished.
  std::vector<std::string> notices_;
};

}  // namespace lasius::cli
