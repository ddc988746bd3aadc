# The proof checker needs nothing but a C++20 compiler: it uses no other part of truce.
add_library(truce_bounds STATIC
  blocks.cpp checker.cpp decide.cpp hints.cpp sieve.cpp split.cpp tables.cpp)
add_library(truce::bounds ALIAS truce_bounds)
target_include_directories(truce_bounds INTERFACE ${PROJECT_BINARY_DIR}/layers/verifier)
set_target_properties(truce_bounds PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD ${TRUCE_UNITY_BUILD})
