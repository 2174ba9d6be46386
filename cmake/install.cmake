# Installs the library, its headers, and what pkg-config and find_package read.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(
    TARGETS nccsign
    EXPORT nccsign
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${CMAKE_INSTALL_INCLUDEDIR}/nccsign
)
install(DIRECTORY ${public_headers}/nccsign TYPE INCLUDE)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/nccsign)
install(EXPORT nccsign NAMESPACE nccsign:: FILE nccsignConfig.cmake DESTINATION ${package})
write_basic_package_version_file(nccsignConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/nccsignConfigVersion.cmake DESTINATION ${package})

# The file finds the headers from where it lies, since `cmake --install --prefix` may move both.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/nccsign.pc.in nccsign.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/nccsign.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
