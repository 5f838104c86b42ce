#include "report/page.hpp"

#include <fmt/core.h>

#include <numeric>

#include "lasius/system.hpp"
#include "report/class_tables.hpp"

namespace lasius {
namespace {

// The series' colours are Okabe and Ito's, which colour-blind readers can tell apart.
constexpr std::string_view style = R"(
:root { color-scheme: light dark; --paper: #fff; --ink: #1c2128; --faint: #59636e; --rule: #d9dee4;
  --card: #f5f7f9; --c0: #0072b2; --c1: #d55e00; --c2: #009e73; --c3: #cc79a7; --c4: #b07d00 }
@media (prefers-color-scheme: dark) { :root { --paper: #14171c; --ink: #e6e9ed; --faint: #9aa4af;
  --rule: #333a44; --card: #1e232b; --c0: #56b4e9; --c1: #f58a4b; --c2: #2fc79b; --c4: #e6c229 } }
body { margin: 0 auto; padding: 2rem 1.25rem; max-width: 58rem; background: var(--paper);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif }
h1 { margin: 0; font-size: 1.6rem; overflow-wrap: anywhere }
h2 { margin: 2rem 0 .5rem; font-size: 1.05rem }
p, dt, th, footer { color: var(--faint); font-weight: 400 }
p { margin: .25rem 0 } hr { margin: 2.5rem 0; border: 0; border-top: 1px solid var(--rule) }
section { overflow-x: auto }
dl { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1.25rem 0 0 }
dl div, pre { background: var(--card); border-radius: 8px; padding: .6rem 1rem }
dt { font-size: .8rem } dd { margin: 0; font-size: 1.3rem; font-weight: 600 }
pre { white-space: pre-wrap; overflow-wrap: anywhere; color: var(--ink) }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap;
  font-size: .85rem }
th, td { padding: .3rem .5rem; text-align: right; border-bottom: 1px solid var(--rule) }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
td.hit { background: color-mix(in srgb, var(--c0) var(--share), transparent) }
td.miss { background: color-mix(in srgb, var(--c1) var(--share), transparent) }
svg { max-width: 100%; height: auto; font-size: 12px } svg text { fill: var(--faint) }
.names { stroke: var(--paper); stroke-width: 45; paint-order: stroke }
.grid { stroke: var(--rule) } .line { fill: none; stroke: currentColor; stroke-linejoin: round }
.dots { stroke: currentColor; stroke-linecap: round } .key { margin-right: 1.2rem }
.guide { fill: none; stroke: var(--faint); stroke-dasharray: 4 4 } .key { display: inline-block }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 18rem), 1fr));
  gap: 1rem 1.25rem; margin-top: .75rem }
.plots.wide { grid-template-columns: repeat(auto-fill, minmax(min(100%, 26rem), 1fr)) }
figure { margin: 0; min-width: 0 } figcaption { font-size: .9rem; font-weight: 600 }
figure p { font-size: .8rem } h2, p, figcaption { overflow-wrap: anywhere }
td:first-child { white-space: normal; overflow-wrap: break-word; max-width: 22rem }
table + table, p + table { margin-top: .75rem }
td.bar { width: 20rem; text-align: left }
td.bar span { display: block; height: .8rem; border-radius: 2px; background: var(--c0) }
)";

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    html += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return html;
}

std::string isolated(std::string_view text) { return "<bdi>" + escaped(text) + "</bdi>"; }

std::string paragraph(std::string_view text) { return "<p>" + escaped(text) + "</p>"; }

std::string figure(std::string_view caption, std::string_view html) {
  if (html.empty()) return "";
  return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", escaped(caption), html);
}

std::string side_by_side(std::string_view figures_html, bool are_wide) {
  if (figures_html.empty()) return "";
  return fmt::format(R"(<div class="plots{}">{}</div>)", are_wide ? " wide" : "", figures_html);
}

std::string duration_text(Seconds time) {
  return time < Seconds(0.5) ? fmt::format("{:.3g} ms", 1e3 * time.count())
                             : fmt::format("{:.2f} s", time.count());
}

Page::Page(std::string_view title, std::string_view subtitle)
    : title_(escaped(title)),
      body_(fmt::format("<h1>{}</h1>\n<p>{}</p>\n", title_, escaped(subtitle))) {}

void Page::figures(const std::vector<std::pair<std::string, std::string>>& list) {
  body_ += "<dl>";
  for (const auto& [caption, value] : list)
    body_ += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", escaped(caption), escaped(value));
  body_ += "</dl>\n";
}

void Page::section(std::string_view heading, std::string_view html) {
  if (!html.empty())
    body_ += fmt::format("<section><h2>{}</h2>\n{}</section>\n", escaped(heading), html);
}

std::string Page::finish(std::string_view command, std::uint64_t seed) const {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title><style>{}</style></head><body>
{}<footer><h2>To reproduce it</h2><pre>{}</pre>Seed {}, lasius {}, {} kernels.</footer>
</body></html>
)",
                     title_, style, body_, escaped(command), seed, version(), instruction_set());
}

std::string html_table(const std::vector<TextRow>& rows) {
  std::string html = "<table>";
  for (const TextRow& row : rows) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", escaped(cell));
    html += "</tr>\n";
  }
  return html + "</table>";
}

std::string confusion_table(const std::vector<std::string>& classes,
                            const std::vector<std::vector<double>>& counts) {
  // In percent: one case is still visible, and the text stays legible on a full cell.
  constexpr double faintest_shade = 8;
  constexpr double shade_range = 47;
  const ConfusionHeadings headings(classes);
  std::string html = "<table><tr><th>actual \u2193 predicted \u2192</th>";
  for (const std::string& label : headings.columns) html += "<th>" + escaped(label) + "</th>";
  for (std::size_t actual = 0; actual < classes.size(); ++actual) {
    html += "</tr>\n<tr><th>" + escaped(headings.rows[actual]) + "</th>";
    const double total = std::reduce(counts[actual].begin(), counts[actual].end());
    for (std::size_t predicted = 0; predicted < classes.size(); ++predicted) {
      const double count = counts[actual][predicted];
      const double shade = count > 0 ? faintest_shade + shade_range * count / total : 0;
      html += fmt::format(R"(<td class="{}" style="--share:{:.0f}%">{:.7g}</td>)",
                          actual == predicted ? "hit" : "miss", shade, count);
    }
  }
  return html + "</tr></table>";
}

}  // namespace lasius
