# Assembles the built-in ROMs and embeds them in the library. A cross build runs the tool through
# CMAKE_CROSSCOMPILING_EMULATOR.
add_executable(wyvern_rom_tool tool/rom_tool.c tool/c_source.c)
target_link_libraries(wyvern_rom_tool PRIVATE wyvern_asm wyvern_opcodes wyvern_support)

# Assembling is quick, so any include that changes makes every ROM again.
file(GLOB_RECURSE includes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.inc)
list(TRANSFORM includes PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE every_include)

#     wyvern_rom(NAME SOURCE file DESCRIPTION text [DEMO] [SPRITE_CARD]
#                [DEFINE NAME=VALUE...] [ART name...])
#
# Makes roms/NAME.rom and roms/NAME.map in the build folder, and embeds them.
function(wyvern_rom name)
    cmake_parse_arguments(PARSE_ARGV 1 rom "DEMO;SPRITE_CARD" "SOURCE;DESCRIPTION" "DEFINE;ART")
    set(stem ${PROJECT_BINARY_DIR}/roms/${name})
    set(embedded ${CMAKE_CURRENT_BINARY_DIR}/${name})
    string(MAKE_C_IDENTIFIER "wv_built_in_${name}" identifier)
    cmake_path(ABSOLUTE_PATH rom_SOURCE)
    list(TRANSFORM rom_DEFINE PREPEND -D OUTPUT_VARIABLE options)
    set(sources ${rom_SOURCE} ${every_include})
    foreach(art IN LISTS rom_ART)
        list(APPEND sources art_${art} ${PROJECT_BINARY_DIR}/roms/art/${art}.inc)
    endforeach()
    add_custom_command(
        OUTPUT ${embedded}.c ${stem}.rom ${stem}.map
        COMMAND wyvern_rom_tool rom ${rom_SOURCE} ${stem} ${embedded} ${identifier} ${name}
                "${rom_DESCRIPTION}" $<BOOL:${rom_DEMO}> $<BOOL:${rom_SPRITE_CARD}> ${options}
                -I${PROJECT_SOURCE_DIR}/roms -I${PROJECT_SOURCE_DIR}/roms/multiplex
                -I${PROJECT_BINARY_DIR}/roms
                -S${PROJECT_BINARY_DIR}/ -S${PROJECT_SOURCE_DIR}/
        DEPENDS wyvern_rom_tool ${sources}
        COMMENT "Assembling ${name}.rom"
        VERBATIM)
    wyvern_core_part(rom_${name} ${embedded}.c)
    set_property(GLOBAL APPEND PROPERTY WYVERN_ROMS ${identifier})
endfunction()

# The art tool comes first, because the ROMs use it.
add_subdirectory(art)
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     */CMakeLists.txt demos/*/CMakeLists.txt)
list(REMOVE_ITEM lists art/CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

get_property(roms GLOBAL PROPERTY WYVERN_ROMS)
list(SORT roms)
list(TRANSFORM roms REPLACE ".+" "ROM(\\0)\n")
string(JOIN "" roms ${roms})
file(GENERATE OUTPUT rom_list.inc CONTENT "${roms}")

# What users' programs may include without having a copy.
list(FILTER includes EXCLUDE REGEX "^(boot|demos|disk)/")
add_custom_command(
    OUTPUT include_list.inc
    COMMAND wyvern_rom_tool includes ${CMAKE_CURRENT_BINARY_DIR}/include_list.inc ${includes}
    DEPENDS wyvern_rom_tool ${includes}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Embedding the engine's include files"
    VERBATIM)

wyvern_core_part(roms roms.c ${CMAKE_CURRENT_BINARY_DIR}/include_list.inc)
target_include_directories(wyvern_roms PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
