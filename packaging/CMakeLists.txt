# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS wyvern_core wyvern_core_shared EXPORT wyvern
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../libcore/include/wyvern TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/wyvern)
# Source that was written for an earlier release still compiles, so asking for one finds this.
write_basic_package_version_file(wyvern-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT wyvern NAMESPACE wyvern:: FILE wyvern-config.cmake DESTINATION ${package_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wyvern-config-version.cmake DESTINATION ${package_dir})

# Relative to the file itself, so that it is right under any --prefix.
file(RELATIVE_PATH include_from_pc_file
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(wyvern-core.pc.in wyvern-core.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wyvern-core.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY ../roms/engine/ ../roms/multiplex/
        DESTINATION ${CMAKE_INSTALL_DATADIR}/wyvern/include FILES_MATCHING PATTERN *.inc)
install(DIRECTORY ${PROJECT_BINARY_DIR}/roms DESTINATION ${CMAKE_INSTALL_DATADIR}/wyvern
        FILES_MATCHING PATTERN *.rom PATTERN *.map REGEX "/roms/[^./]+$" EXCLUDE)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC)

if(WYVERN_FRONTEND)
    add_custom_command(
        OUTPUT wyvern.1
        COMMAND ${CMAKE_COMMAND} -DWYVERN=$<TARGET_FILE:wyvern> -DVERSION=${PROJECT_VERSION}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake
        DEPENDS wyvern man_page.cmake
        VERBATIM)
    add_custom_target(man_page ALL DEPENDS wyvern.1)
    install(TARGETS wyvern)

    # An extension of VS Code is a zip file.
    configure_file(vscode/package.json extension/package.json @ONLY)
    add_custom_command(
        OUTPUT ${PROJECT_BINARY_DIR}/wyvern.vsix
        COMMAND ${CMAKE_COMMAND} -E tar cf ${PROJECT_BINARY_DIR}/wyvern.vsix --format=zip
                extension/package.json
        DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/extension/package.json
        VERBATIM)
    add_custom_target(vscode_extension ALL DEPENDS ${PROJECT_BINARY_DIR}/wyvern.vsix)
    install(FILES ${PROJECT_BINARY_DIR}/wyvern.vsix DESTINATION ${CMAKE_INSTALL_DATADIR}/wyvern)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wyvern.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES completion.bash RENAME wyvern
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The wyvern authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
