# Every NAME_fuzzer.c here is a libFuzzer target, whose seeds are in seeds/NAME and among the files
# of tests/data that its "// seeds:" line matches. An ordinary build replays those as a test. In
# the build that `./dev fuzz` makes, the test is the real fuzzer.
set(WYVERN_FUZZ_SECONDS 600 CACHE STRING "How long each fuzzer runs")
add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.c)
foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/(.*)_fuzzer\\.c" "\\1" name ${source})
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE test_support)
    add_dependencies(fuzzers fuzz_${name})

    file(STRINGS ${source} seed_line REGEX "^// seeds: ")
    string(REPLACE "// seeds: " "" patterns "${seed_line}")
    separate_arguments(patterns)
    list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/tests/data/)
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/* ${patterns})

    if(WYVERN_SANITIZE MATCHES fuzzer)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        file(COPY ${seeds} DESTINATION ${name}-corpus)
        add_test(NAME fuzz_${name} COMMAND fuzz_${name} -max_total_time=${WYVERN_FUZZ_SECONDS}
                 -seed=1 -len_control=0 -max_len=8192 -artifact_prefix=${name}- ${name}-corpus)
    else()
        target_sources(fuzz_${name} PRIVATE replay.c)
        add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${seeds})
    endif()
endforeach()

target_sources(fuzz_adapter PRIVATE ${PROJECT_SOURCE_DIR}/frontend/dap/framing.c)
target_link_libraries(fuzz_adapter PRIVATE frontend_settings)

# The fuzzer gets its own assembler, with small limits: the library's must still build the ROMs.
if(WYVERN_SANITIZE MATCHES fuzzer)
    get_target_property(assembler_sources wyvern_asm SOURCES)
    list(TRANSFORM assembler_sources PREPEND ${PROJECT_SOURCE_DIR}/libcore/asm/)
    target_sources(fuzz_assembler PRIVATE ${assembler_sources})
    target_compile_definitions(fuzz_assembler PRIVATE LIMIT_DIVISOR=1000)
endif()

# The readers of art are the front end's, so their fuzzer links them directly, and not as modules.
set(art_sources cli/messages.c cli/values.c png/png_file.c sprite/aseprite.c sprite/documents.c
    sprite/gif_reader.c sprite/pictures.c sprite/tiled/cells.c sprite/tiled/map.c
    sprite/tiled/tile_sets.c sprite/tiled/xml.c)
list(TRANSFORM art_sources PREPEND ${PROJECT_SOURCE_DIR}/frontend/)
foreach(package PNG GIF EXPAT ZLIB)
    find_package(${package} REQUIRED)
endforeach()
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
target_sources(fuzz_art PRIVATE ${art_sources})
target_compile_definitions(fuzz_art PRIVATE MODULE_PNG MODULE_GIF_READER MODULE_TILED)
target_include_directories(fuzz_art BEFORE PRIVATE ${PROJECT_SOURCE_DIR}/frontend)
target_link_libraries(fuzz_art PRIVATE
    frontend_settings PNG::PNG GIF::GIF EXPAT::EXPAT ZLIB::ZLIB PkgConfig::JANSSON m)
