sources += files(
  'evaluation.cpp',
  'fit.cpp',
  'kinds.cpp',
  'nested_validation.cpp',
  'rates.cpp',
  'several_targets.cpp',
  'stricter_validation.cpp',
  'train.cpp',
)
subdir('adjustment')
subdir('blend')
subdir('common')
subdir('dense')
subdir('design')
subdir('lookup')
subdir('trees')
