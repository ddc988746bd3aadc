# Builds my-solver.so, on its own or as a folder under truce's plugins/.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build")
project(my-solver C CXX)
if(NOT COMMAND truce_add_plugin)
  find_package(truce REQUIRED)
endif()
truce_add_plugin(my-solver SOURCE)
