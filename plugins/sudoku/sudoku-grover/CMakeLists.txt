truce_add_plugin(sudoku-grover plugin.cpp simulator.cpp)
truce_add_test(sudoku_grover_test tests/grover_test.cpp plugin.cpp simulator.cpp LINK truce::plugin)
