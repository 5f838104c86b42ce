test_sources = files(
  'c_export_test.cpp',
  'contributions_test.cpp',
  'model_test.cpp',
  'new_rows_test.cpp',
  'onnx_test.cpp',
  'predict_file_test.cpp',
  'predictor_test.cpp',
  'properties_test.cpp',
)
