# Every NAME_fuzzer.c here is a libFuzzer target, whose seeds are in seeds/NAME and among the files
# of tests/data that its "// seeds:" line matches. An ordinary build replays those as a test. With
# Clang and -DWYVERN_SANITIZE=fuzzer-no-link,address,undefined, fuzz_NAME is the real fuzzer.
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.c)
foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/(.*)_fuzzer\\.c" "\\1" name ${source})
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE test_support)
    if(WYVERN_SANITIZE MATCHES fuzzer)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz_${name} PRIVATE replay.c)
    endif()

    file(STRINGS ${source} seed_line REGEX "^// seeds: ")
    string(REPLACE "// seeds: " "" patterns "${seed_line}")
    separate_arguments(patterns)
    list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/tests/data/)
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/* ${patterns})
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${seeds})
endforeach()
