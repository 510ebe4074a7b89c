# What `cmake --install` installs, and the Debian package that CPack makes of it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The installed program must still find libraries that came from CMAKE_PREFIX_PATH.
set_target_properties(statesum PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS statesum)
if(TARGET statesum_mpi)
  cmake_path(SET module_folder NORMALIZE ${CMAKE_INSTALL_BINDIR}/${statesum_module_folder})
  install(TARGETS statesum_mpi DESTINATION ${module_folder})
endif()
install(TARGETS statesum_library EXPORT statesumTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/statesum TYPE INCLUDE)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN __pycache__ EXCLUDE)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/statesum)
write_basic_package_version_file(statesumConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT statesumTargets NAMESPACE statesum:: DESTINATION ${config_folder})
install(FILES cmake/statesumConfig.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/statesumConfigVersion.cmake
  DESTINATION ${config_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The statesum developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "This package has the statesum program, and the C++ library with its headers.")

# The program's dependencies are read from it. The rest are needed only to link against the static library.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libfmt-dev, libhwy-dev, libtbb-dev, libsuitesparse-dev, libflint-dev, libmpfr-dev, libgmp-dev")
if(STATESUM_ARB_LIBRARY)
  string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", libflint-arb-dev")
endif()

include(CPack)
