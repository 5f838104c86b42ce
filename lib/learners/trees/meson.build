sources += files(
  'binned_rows.cpp',
  'boosting.cpp',
  'column_gains.cpp',
  'feature_trails.cpp',
  'ordered_leaves.cpp',
  'tree_ant.cpp',
  'tree_colony.cpp',
  'tree_fit.cpp',
  'tree_member.cpp',
  'tree_plan.cpp',
)
