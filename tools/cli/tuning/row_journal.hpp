#pragma once

#include <set>
#include <string>

#include "process/descriptor.hpp"
#include "tuning/digest.hpp"

namespace lasius::cli {

/// A hidden file beside a checkpoint, with the digest of each row that its search adds to the log.
/// After a kill, it tells the rows since the last saving from those of later searches.
class RowJournal {
 public:
  /// The constructor and `add` throw Error if the file cannot be written.
  explicit RowJournal(const std::string& checkpoint);

  /// Empty if the checkpoint has no journal.
  static std::set<Digest> read(const std::string& checkpoint);

  void add(Digest row) const;
  /// Removes the journal, once the checkpoint knows of every row.
  void remove() const;

 private:
  std::string path_;
  Descriptor file_;
};

}  // namespace lasius::cli
