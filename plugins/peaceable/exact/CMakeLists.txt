truce_add_vector_plugin(exact exact.cpp blocks.cpp diagonals.cpp VECTOR_SOURCES sieve.cpp)

set_source_files_properties(tests/seams_test.cpp PROPERTIES COMPILE_DEFINITIONS TRUCE_VECTOR_BITS=128)
truce_add_test(exact_test tests/exact_test.cpp tests/seams_test.cpp LINK exact-code)
truce_add_benchmark(exact_benchmark tests/exact_benchmark.cpp LINK exact-code)
