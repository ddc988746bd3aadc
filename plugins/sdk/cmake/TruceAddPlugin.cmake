# truce_add_plugin(NAME SOURCE... [VECTOR_SOURCES SOURCE...] [MAX_VECTOR_BITS 128|256|512])
#
# Builds the solver NAME.so, as the target NAME. Each vector source is compiled once for each
# vector width up to the maximum, as the targets NAME-128 and so on: see <truce/vectors.hpp>.
function(truce_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" MAX_VECTOR_BITS VECTOR_SOURCES)
  add_library(${name} MODULE ${arg_UNPARSED_ARGUMENTS})
  set_target_properties(${name} PROPERTIES PREFIX "")
  _truce_compile_as_plugin(${name})
  if(NOT arg_VECTOR_SOURCES)
    return()
  endif()

  if(NOT arg_MAX_VECTOR_BITS)
    set(arg_MAX_VECTOR_BITS 512)
  endif()
  target_compile_definitions(${name} PRIVATE TRUCE_MAX_VECTOR_BITS=${arg_MAX_VECTOR_BITS})
  _truce_add_width(${name} 128 "" ${arg_VECTOR_SOURCES})
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND arg_MAX_VECTOR_BITS GREATER_EQUAL 256)
    _truce_add_width(${name} 256 -march=x86-64-v3 ${arg_VECTOR_SOURCES})
    if(arg_MAX_VECTOR_BITS GREATER_EQUAL 512)
      _truce_add_width(${name} 512 -march=x86-64-v4 ${arg_VECTOR_SOURCES})
    endif()
  endif()
endfunction()

function(_truce_compile_as_plugin target)
  target_link_libraries(${target} PRIVATE truce::plugin)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    CXX_STANDARD 20)
endfunction()

function(_truce_add_width plugin bits architecture)
  set(target ${plugin}-${bits})
  add_library(${target} OBJECT ${ARGN})
  _truce_compile_as_plugin(${target})
  target_compile_definitions(${target} PRIVATE TRUCE_VECTOR_BITS=${bits})
  # Without fused multiply-adds, every width rounds alike and a seed means the same everywhere.
  # Link-time optimisation would merge the widths again.
  target_compile_options(${target} PRIVATE ${architecture} -ffp-contract=off -fno-lto)

  set(object ${CMAKE_CURRENT_BINARY_DIR}/${target}.o)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/TruceIsolateWidth.cmake)
  add_custom_command(OUTPUT ${object} DEPENDS ${target} $<TARGET_OBJECTS:${target}> ${script}
    COMMAND ${CMAKE_COMMAND} "-DINPUTS=$<TARGET_OBJECTS:${target}>" -DOUTPUT=${object} -DBITS=${bits}
      -DLD=${CMAKE_LINKER} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -P ${script}
    VERBATIM)
  target_sources(${plugin} PRIVATE ${object})
endfunction()
