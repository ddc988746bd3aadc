# truce_add_plugin(NAME SOURCE... [VECTOR_SOURCES SOURCE...])
#
# Builds the solver NAME.so, as the target NAME. Each vector source is compiled once for each
# vector width: see <truce/vectors.hpp>.
function(truce_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" VECTOR_SOURCES)
  add_library(${name} MODULE ${arg_UNPARSED_ARGUMENTS})
  set_target_properties(${name} PROPERTIES PREFIX "")
  set(parts ${name})

  if(arg_VECTOR_SOURCES)
    # Narrowest first: where the widths share an inline function, the linker keeps its first copy.
    set(widths 128)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
      list(APPEND widths 256 512)
      set(flags_256 -march=x86-64-v3)
      set(flags_512 -march=x86-64-v4)
    endif()
    foreach(bits IN LISTS widths)
      add_library(${name}-${bits} OBJECT ${arg_VECTOR_SOURCES})
      target_compile_definitions(${name}-${bits} PRIVATE TRUCE_VECTOR_BITS=${bits})
      # Without fused multiply-adds, every width rounds alike and a seed means the same everywhere.
      target_compile_options(${name}-${bits} PRIVATE ${flags_${bits}} -ffp-contract=off)
      target_sources(${name} PRIVATE $<TARGET_OBJECTS:${name}-${bits}>)
      list(APPEND parts ${name}-${bits})
    endforeach()
  endif()

  foreach(part IN LISTS parts)
    target_link_libraries(${part} PRIVATE truce::plugin)
    set_target_properties(${part} PROPERTIES
      POSITION_INDEPENDENT_CODE ON
      C_VISIBILITY_PRESET hidden
      CXX_VISIBILITY_PRESET hidden
      VISIBILITY_INLINES_HIDDEN ON
      CXX_STANDARD 20)
  endforeach()
endfunction()
