truce_add_vector_plugin(exact exact.cpp blocks.cpp diagonals.cpp VECTOR_SOURCES sieve.cpp)

add_executable(exact-recheck recheck_main.cpp recheck.cpp)
set_target_properties(exact-recheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

set_source_files_properties(tests/seams_test.cpp PROPERTIES COMPILE_DEFINITIONS TRUCE_VECTOR_BITS=128)
truce_add_test(exact_test tests/exact_test.cpp tests/seams_test.cpp recheck.cpp LINK exact-code)
truce_add_benchmark(exact_benchmark tests/exact_benchmark.cpp LINK exact-code)
