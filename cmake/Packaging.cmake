# What plugin authors build against, in the build tree and in an installation alike, and the .deb.
set(package ${PROJECT_BINARY_DIR}/lib/cmake/truce)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${package}/truceConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
foreach(file truceConfig.cmake TruceAddPlugin.cmake TruceIsolateWidth.cmake)
  configure_file(plugins/sdk/cmake/${file} ${package}/${file} COPYONLY)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/plugins/sdk/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

install(DIRECTORY ${package} DESTINATION lib/cmake)
install(DIRECTORY plugins/sdk/include/truce DESTINATION include)
install(DIRECTORY instances/suites DESTINATION share/truce)
install(DIRECTORY docs DESTINATION share/doc/truce PATTERN *.py EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/truce)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The truce authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
