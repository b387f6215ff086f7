# All that is particular to the host in building and finding modules: see modules.h.
include(GNUInstallDirs)
set(WYVERN_MODULE_DIR ${CMAKE_INSTALL_LIBDIR}/wyvern CACHE INTERNAL "")
file(RELATIVE_PATH modules_from_program
     ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/wyvern)

target_sources(wyvern PRIVATE modules.c)
set_source_files_properties(modules.c TARGET_DIRECTORY wyvern PROPERTIES COMPILE_DEFINITIONS
    "MODULE_SUFFIX=\"${CMAKE_SHARED_MODULE_SUFFIX}\";INSTALLED_MODULES=\"${modules_from_program}\"")
set_target_properties(wyvern PROPERTIES ENABLE_EXPORTS ON C_VISIBILITY_PRESET default)
# A module may call a part of libcore that the program does not.
target_link_libraries(wyvern PRIVATE
    -Wl,--whole-archive wyvern::core -Wl,--no-whole-archive ${CMAKE_DL_LIBS})
# The built-in ROMs' symbols and lines hold 50,000 pointers, and moving them would slow every start.
target_link_options(wyvern PRIVATE -no-pie)

# wyvern_module(NAME SOURCES file... LIBRARIES library...) builds the target module_NAME, whose
# sources are compiled with MODULE_NAME defined.
function(wyvern_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;LIBRARIES")
    string(TOUPPER MODULE_${name} macro)
    add_library(module_${name} MODULE ${module_SOURCES})
    set_target_properties(module_${name} PROPERTIES
        PREFIX "" OUTPUT_NAME wyvern-${name} DEFINE_SYMBOL ${macro} C_VISIBILITY_PRESET default
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/wyvern-modules)
    target_compile_options(module_${name} PRIVATE -fno-semantic-interposition)
    target_link_libraries(module_${name} PRIVATE frontend_settings ${module_LIBRARIES})
    add_dependencies(wyvern module_${name})
    install(TARGETS module_${name} DESTINATION ${WYVERN_MODULE_DIR})
endfunction()
