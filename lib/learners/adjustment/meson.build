sources += files(
  'calibration.cpp',
  'held_out_residuals.cpp',
  'outer_slope.cpp',
  'scatter.cpp',
  'stray_targets.cpp',
  'trends.cpp',
)
