truce_add_layer(verifier
  board.cpp grid_line.cpp grid_reader.cpp grid_writer.cpp json_boards.cpp nqueens.cpp
  peaceable.cpp problem.cpp sudoku.cpp sudoku_text.cpp tally.cpp text.cpp)
target_link_libraries(truce_verifier PUBLIC
  Boost::headers fmt::fmt simdjson::simdjson tsl::robin_map)
