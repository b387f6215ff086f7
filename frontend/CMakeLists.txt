find_package(PkgConfig REQUIRED)

add_executable(wyvern main.c)
set_target_properties(wyvern PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(wyvern PRIVATE .)
target_compile_definitions(wyvern PRIVATE
    _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64 WYVERN_VERSION="${PROJECT_VERSION}")
target_link_libraries(wyvern PRIVATE wyvern::core)

# Each folder adds its own sources and libraries to the program.
foreach(area cli session run profile asm sprite png window)
    add_subdirectory(${area})
endforeach()
