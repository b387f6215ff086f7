add_executable(art_tool art_tool.c)
target_include_directories(art_tool PRIVATE ${PROJECT_SOURCE_DIR}/libcore)
target_link_libraries(art_tool PRIVATE wyvern_sprite wyvern_opcodes wyvern_support)

# Turns NAME.art into source. A ROM includes "art/NAME.inc" and lists NAME after ART.
# art_tool.c describes the format.
function(wyvern_art source)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM name)
    set(output ${PROJECT_BINARY_DIR}/roms/art/${name}.inc)
    add_custom_command(OUTPUT ${output}
        COMMAND art_tool ${source} ${output}
        DEPENDS art_tool ${source}
        COMMENT "Compiling ${name}.art"
        VERBATIM)
    add_custom_target(art_${name} DEPENDS ${output})
endfunction()
