sources += files(
  'class_offsets.cpp',
  'criterion.cpp',
  'held_out.cpp',
  'option_checks.cpp',
)
