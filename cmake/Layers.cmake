option(TRUCE_UNITY_BUILD "Compile each folder as one unit, which halves a fresh build" ON)

# truce_add_layer(FOLDER [USES LIBRARY...] [EXCLUDE REGEX])
#
# Makes the library truce::FOLDER from the sources under FOLDER. Its headers are included as
# "FOLDER/name.hpp", and only by the targets that link it, so a wrong dependency fails to compile.
# In its tests/ folders, the *_test.cpp make one program, and each fuzzer and benchmark another.
function(truce_add_layer layer)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCLUDE USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "(^|/)tests/")
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
  endif()
  add_library(truce_${layer} STATIC ${sources})
  add_library(truce::${layer} ALIAS truce_${layer})
  target_link_libraries(truce_${layer} PUBLIC ${arg_USES})
  # Past -O2, building takes much longer for no gain.
  target_compile_options(truce_${layer} PUBLIC $<$<CONFIG:Release>:-O2>)

  set(headers ${PROJECT_BINARY_DIR}/layers/${layer})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer} ${headers}/${layer} SYMBOLIC)
  target_include_directories(truce_${layer} PUBLIC ${headers})

  set_target_properties(truce_${layer} PROPERTIES
    UNITY_BUILD ${TRUCE_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${layer}/${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()

  file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
  if(tests)
    truce_add_test(${layer}_test ${tests} LINK truce::${layer})
  endif()
  foreach(kind fuzzer benchmark)
    file(GLOB_RECURSE programs CONFIGURE_DEPENDS *_${kind}.cpp)
    foreach(program IN LISTS programs)
      cmake_path(GET program STEM name)
      cmake_language(CALL truce_add_${kind} ${name} ${program} LINK truce::${layer})
    endforeach()
  endforeach()
endfunction()

# truce_embed(TARGET NAME GLOB)
#
# Builds text files into a target. NAME.inc holds an initialiser {"stem", "content"}, for each.
function(truce_embed target name glob)
  file(GLOB files CONFIGURE_DEPENDS ${glob})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM LAST_ONLY stem)
    file(READ ${file} text)
    string(APPEND entries "{\"${stem}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "@entries@" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
