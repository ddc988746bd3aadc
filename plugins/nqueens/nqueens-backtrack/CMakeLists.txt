find_package(Threads REQUIRED)
truce_add_plugin(nqueens-backtrack plugin.cpp VECTOR_SOURCES search.cpp)
target_link_libraries(nqueens-backtrack PRIVATE Threads::Threads)

get_target_property(solver nqueens-backtrack SOURCES)
truce_add_test(nqueens_backtrack_test plugin_test.cpp ${solver} LINK truce::plugin Threads::Threads)
truce_add_benchmark(nqueens_benchmark benchmark.cpp ${solver} LINK truce::plugin Threads::Threads)
