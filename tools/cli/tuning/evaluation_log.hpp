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
#include "tuning/digest.hpp"
#include "tuning/log_file.hpp"
#include "tuning/row_journal.hpp"
#include "tuning/run_output.hpp"

namespace lasius::cli {

/// Every run of the user's command, so that no point runs twice in vain. Searches may use one
/// LogFile in turn: each adds to it, with ids of its own, and takes no values from the others.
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
    /// The digests of its rows, which no row of another search or of another log can pass for.
    /// Unset in a checkpoint of release 0.2.0 or earlier.
    std::optional<std::set<Digest>> rows{};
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

  /// From now on, notes each new row in the journal of this checkpoint.
  void keep_journal(const std::string& checkpoint);
  /// Removes the journal, once the checkpoint has the closing share.
  void drop_journal();

  /// Notices about the file as it was found.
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
  /// Takes in the rows that are this search's own, and notes the ids of the others.
  void adopt(std::vector<Entry> rows, const Resumed& resumed);
  /// Where the ids of later searches begin, if any can have come.
  [[nodiscard]] std::optional<std::size_t> last_own_id(const std::vector<Entry>& rows,
                                                       const Resumed& resumed) const;
  [[nodiscard]] bool is_own(const Entry& row, const Share& share) const;
  [[nodiscard]] bool is_of_others(std::size_t id) const;
  /// The id of this search's run with this number, counted from 1.
  [[nodiscard]] std::size_t id_of_run(std::size_t number) const;
  [[nodiscard]] std::string key_of(std::span<const double> point) const;
  [[nodiscard]] Digest row_digest(const Entry& entry) const;

  Space space_;
  RunOutput output_;
  bool noisy_;
  bool asynchronous_;
  std::optional<LogFile> file_;
  std::optional<RowJournal> journal_;
  std::set<Digest> own_rows_;
  std::multimap<std::string, Entry> entries_;  ///< By the keys of their points.
  std::vector<Entry*> untold_;
  std::set<std::size_t> loaded_ids_;
  std::vector<std::pair<std::size_t, std::size_t>> other_ids_;
  std::size_t runs_numbered_ = 0;
  std::size_t highest_id_ = 0;  ///< Of the runs that have finished.
  std::vector<std::string> notices_;
};

}  // namespace lasius::cli
