find_package(Threads REQUIRED)
truce_add_plugin(nqueens-backtrack plugin.cpp VECTOR_SOURCES search.cpp)
target_link_libraries(nqueens-backtrack PRIVATE Threads::Threads)
