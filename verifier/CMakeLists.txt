truce_add_layer(verifier
  board.cpp fields.cpp grid_line.cpp grid_reader.cpp grid_writer.cpp json_boards.cpp nqueens.cpp
  peaceable.cpp problem.cpp sheet_gaps.cpp sudoku.cpp sudoku_text.cpp sudoku_units.cpp tally.cpp
  text.cpp)
target_link_libraries(truce_verifier PUBLIC
  Boost::headers fmt::fmt simdjson::simdjson tsl::robin_map)
set_source_files_properties(sudoku.cpp sudoku_text.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
# Vectors make its table lookups half as slow again.
set_source_files_properties(sudoku_units.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-fno-tree-vectorize>")

truce_add_test(verifier_test tests/rules_test.cpp tests/reading_test.cpp LINK truce::verifier)
truce_add_benchmark(verifier_benchmark tests/verifier_benchmark.cpp LINK truce::verifier)
foreach(parser grid json_board sudoku)
  truce_add_fuzzer(${parser}_fuzzer tests/${parser}_fuzzer.cpp LINK truce::verifier)
endforeach()
