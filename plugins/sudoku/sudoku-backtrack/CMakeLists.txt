truce_add_plugin(sudoku-backtrack plugin.cpp VECTOR_SOURCES search.cpp)
# The 128-bit build passes 256-bit vectors too, but only between functions of its own.
target_compile_options(sudoku-backtrack-128 PRIVATE -Wno-psabi)
get_target_property(solver sudoku-backtrack SOURCES)

truce_add_test(sudoku_backtrack_test ../common/tests/exact_solver_test.cpp ${solver}
  LINK truce::plugin)
truce_add_benchmark(sudoku_backtrack_benchmark benchmark.cpp ${solver}
  LINK truce::plugin truce::instances)

add_executable(generate-sudoku-suite EXCLUDE_FROM_ALL generate_suite.cpp ${solver})
target_link_libraries(generate-sudoku-suite PRIVATE truce::plugin)
target_include_directories(generate-sudoku-suite PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(generate-sudoku-suite PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
