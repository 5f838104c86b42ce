#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lasius/run.hpp"
#include "report/text_table.hpp"

// One self-contained HTML page. Parameters named `html` are taken as they are, and all others are
// escaped.
namespace lasius {

std::string escaped(std::string_view text);

/// Escapes a name, and isolates its direction of writing from the text around it.
std::string isolated(std::string_view text);

std::string paragraph(std::string_view text);

/// `figure` and `side_by_side` return nothing for empty HTML.
std::string figure(std::string_view caption, std::string_view html);
/// Three to a row, or two if they are wide.
std::string side_by_side(std::string_view figures_html, bool are_wide);

std::string duration_text(Seconds time);

class Page {
 public:
  Page(std::string_view title, std::string_view subtitle);

  /// The headline figures, each a caption and a value.
  void figures(const std::vector<std::pair<std::string, std::string>>& list);
  void section(std::string_view heading, std::string_view html);

  /// Goes on with another page, under that one's heading.
  void append(const Page& other) { body_ += "<hr>" + other.body_; }

  [[nodiscard]] std::string finish(std::string_view command, std::uint64_t seed) const;

 private:
  std::string title_;
  std::string body_;
};

/// The first row is the head, and the first column is text.
std::string html_table(const std::vector<TextRow>& rows);

/// Counts by actual and predicted class, shaded by their share of the row.
std::string confusion_table(const std::vector<std::string>& classes,
                            const std::vector<std::vector<double>>& counts);

}  // namespace lasius
