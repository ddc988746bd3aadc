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

install(CODE "set(ROOT [[${PROJECT_SOURCE_DIR}]])")
install(SCRIPT cmake/InstallManual.cmake)

# Built only on request. The target gives the linter the example's flags.
truce_add_plugin(tunable-example examples/tunable.cpp)
set_target_properties(tunable-example PROPERTIES EXCLUDE_FROM_ALL ON)

# scripts/package puts the program's libraries here. Unlike RUNPATH, RPATH also serves theirs.
target_link_options(truce PRIVATE LINKER:--disable-new-dtags)
set_target_properties(truce PROPERTIES INSTALL_RPATH "$ORIGIN/../${TRUCE_LIB_DIR}/bundled"
  INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The truce authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
