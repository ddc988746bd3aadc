# Installs the manual in the layout of the checkout at ROOT, with every file that it links to.
file(GLOB pages ${ROOT}/README.md ${ROOT}/CHANGELOG.md ${ROOT}/docs/*.md)
set(paths ${pages} ${ROOT}/LICENSE ${ROOT}/examples ${ROOT}/instances/proofs
  ${ROOT}/instances/witnesses)
foreach(page IN LISTS pages)
  file(READ ${page} text)
  string(REPLACE "](" "<link>" text "${text}") # a bracket would confuse CMake's lists
  string(REGEX MATCHALL "<link>[A-Za-z0-9_./-]+" links "${text}")
  cmake_path(GET page PARENT_PATH folder)
  list(TRANSFORM links REPLACE "<link>" ${folder}/)
  list(APPEND paths ${links})
endforeach()

foreach(path IN LISTS paths)
  get_filename_component(path ${path} ABSOLUTE)
  if(EXISTS ${path})
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${ROOT})
    file(INSTALL ${path} DESTINATION ${CMAKE_INSTALL_PREFIX}/share/doc/truce/${folder}
      MESSAGE_NEVER USE_SOURCE_PERMISSIONS REGEX "/(test_[^/]*\\.py|__pycache__)$" EXCLUDE
      REGEX "/examples/tests$" EXCLUDE)
  endif()
endforeach()
