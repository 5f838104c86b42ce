sources += files(
  'blend.cpp',
  'continued_fit.cpp',
  'earlier_formats.cpp',
  'growth.cpp',
  'learner_choice.cpp',
  'learners.cpp',
  'mixture.cpp',
)
