sources += files(
  'c/c_export.cpp',
  'c/c_literals.cpp',
  'column_swap.cpp',
  'features.cpp',
  'forest.cpp',
  'packed_program.cpp',
  'program.cpp',
  'runner.cpp',
  'shapley.cpp',
  'stepwise.cpp',
  'walker.cpp',
)
if has_onnx
  sources += files(
    'onnx/forest.cpp',
    'onnx/graph_inputs.cpp',
    'onnx/graph_writer.cpp',
    'onnx/look_up.cpp',
    'onnx/onnx_export.cpp',
    'onnx/quantiles.cpp',
  )
else
  sources += files('onnx/absent.cpp')
endif
