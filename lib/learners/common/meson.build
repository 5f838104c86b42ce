sources += files(
  'class_offsets.cpp',
  'criterion.cpp',
  'held_out.cpp',
  'monotone.cpp',
  'option_checks.cpp',
)
