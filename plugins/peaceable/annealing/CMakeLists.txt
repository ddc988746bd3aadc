find_package(Threads REQUIRED)
truce_add_plugin(annealing plugin.cpp replicas.cpp search.cpp VECTOR_SOURCES heat_bath.cpp)
target_link_libraries(annealing PRIVATE Threads::Threads)

get_target_property(solver annealing SOURCES)
truce_add_test(annealing_test tests/annealing_test.cpp ${solver} LINK truce::plugin)
truce_add_benchmark(annealing_benchmark tests/annealing_benchmark.cpp ${solver} LINK truce::plugin)
