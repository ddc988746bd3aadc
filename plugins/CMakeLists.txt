add_library(truce_plugin INTERFACE)
add_library(truce::plugin ALIAS truce_plugin)
set_target_properties(truce_plugin PROPERTIES EXPORT_NAME plugin)
target_include_directories(truce_plugin INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)
include(cmake/TruceAddPlugin.cmake)

# Every folder with a build file or with sources is a solver, and is built with no edit here.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TRUCE_LIB_DIR}/plugins)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  elseif(sources)
    truce_add_plugin(${folder} ${sources})
  endif()
  if(TARGET ${folder} AND NOT folder STREQUAL tests)
    install(TARGETS ${folder} LIBRARY DESTINATION ${TRUCE_LIB_DIR}/plugins)
  endif()
endforeach()
