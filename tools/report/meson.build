# Tables of scores and pages of plots, for the command and for Python. It uses only the API.
report_parts = {
  'include_directories': [public_headers, include_directories('..')],
  'dependencies': [dependency('icu-uc', include_type: 'system'), fmt_dep, json_dep],
}
report_library = static_library(
  'report',
  files(
    'chart.cpp',
    'class_tables.cpp',
    'design_sections.cpp',
    'designs.cpp',
    'effects.cpp',
    'explanation_sections.cpp',
    'page.cpp',
    'pages.cpp',
    'reason_sections.cpp',
    'score_plots.cpp',
    'scores.cpp',
    'trail_section.cpp',
  ),
  gnu_symbol_visibility: 'inlineshidden',
  override_options: lightly_optimised + ['unity_size=22'],
  pic: true,
  build_by_default: false,
  kwargs: report_parts,
)
report_dep = declare_dependency(link_with: report_library, kwargs: report_parts)
