find_package(Threads REQUIRED)
truce_add_plugin(annealing plugin.cpp replicas.cpp search.cpp VECTOR_SOURCES heat_bath.cpp)
target_link_libraries(annealing PRIVATE Threads::Threads)
