truce_add_layer(verifier USES truce::support simdjson::simdjson tsl::robin_map)
set_source_files_properties(problems/sudoku.cpp formats/sudoku_text.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
# Vectors make its table lookups half as slow again.
set_source_files_properties(problems/sudoku_units.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-fno-tree-vectorize>")
