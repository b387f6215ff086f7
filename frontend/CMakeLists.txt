find_package(PkgConfig REQUIRED)

add_executable(wyvern main.c)
set_target_properties(wyvern PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(wyvern PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(wyvern PRIVATE
    _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64 WYVERN_VERSION="${PROJECT_VERSION}")
target_link_libraries(wyvern PRIVATE wyvern::core)

# Lists a subcommand, which its folder defines as `const command NAME_command`.
function(wyvern_command name)
    set_property(TARGET wyvern APPEND PROPERTY COMMANDS "COMMAND(${name})")
endfunction()

# Each folder adds its own sources and libraries to the program.
file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
    cmake_path(GET area PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

file(GENERATE OUTPUT commands.inc CONTENT "$<JOIN:$<TARGET_PROPERTY:wyvern,COMMANDS>,\n>\n")
