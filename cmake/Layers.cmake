# truce_add_layer(FOLDER SOURCE...)
#
# Makes the library truce::FOLDER. Its headers are included as "FOLDER/name.hpp", and only by the
# targets that link it, so a wrong dependency fails to compile.
function(truce_add_layer folder)
  add_library(truce_${folder} STATIC ${ARGN})
  add_library(truce::${folder} ALIAS truce_${folder})
  set(headers ${PROJECT_BINARY_DIR}/layers/${folder})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${headers}/${folder} SYMBOLIC)
  target_include_directories(truce_${folder} PUBLIC ${headers})
  # Past -O2, building takes much longer for no gain. A file with a hot loop may ask for more.
  target_compile_options(truce_${folder} PUBLIC $<$<CONFIG:Release>:-O2>)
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
