find_package(PkgConfig REQUIRED)

add_library(frontend_settings INTERFACE)
target_include_directories(frontend_settings INTERFACE . ${PROJECT_SOURCE_DIR}/libcore/include)
target_compile_definitions(frontend_settings INTERFACE
    _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64 WYVERN_VERSION="${PROJECT_VERSION}")

add_executable(wyvern main.c)
set_target_properties(wyvern PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(wyvern PRIVATE frontend_settings)

# Each folder adds its own sources to the program, or builds a module of them.
foreach(area modules cli session run profile time compare map advise asm sprite pack png wav clips window dap)
    add_subdirectory(${area})
endforeach()
