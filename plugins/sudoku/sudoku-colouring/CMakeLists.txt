truce_add_plugin(sudoku-colouring plugin.cpp)
truce_add_test(sudoku_colouring_test ../common/tests/exact_solver_test.cpp plugin.cpp
  LINK truce::plugin)
