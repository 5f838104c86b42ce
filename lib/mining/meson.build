sources += files(
  'apriori.cpp',
  'basket_layout.cpp',
  'basket_lines.cpp',
  'basket_rows.cpp',
  'basket_table.cpp',
  'marks.cpp',
  'mine.cpp',
  'read_baskets.cpp',
  'rules.cpp',
)
