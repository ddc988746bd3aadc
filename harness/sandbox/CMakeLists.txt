# A program of its own, which links none of the harness: a worker's memory holds no record.
add_executable(truce-worker 
  call_monitor.cpp confinement.cpp keeper.cpp loader.cpp scratch.cpp worker.cpp worker_host.cpp)
target_include_directories(truce-worker PRIVATE
  $<TARGET_PROPERTY:truce_harness,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(truce-worker PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(truce-worker PRIVATE truce::plugin Boost::headers ${CMAKE_DL_LIBS})
# Binding every symbol once, in the keeper, spares each worker the cost.
target_link_options(truce-worker PRIVATE
  LINKER:-z,now LINKER:--export-dynamic-symbol=dlopen LINKER:--export-dynamic-symbol=dlmopen)
set_target_properties(truce-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TRUCE_LIB_DIR})
add_dependencies(truce truce-worker)
install(TARGETS truce-worker DESTINATION ${TRUCE_LIB_DIR})
