find_package(PkgConfig REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(test_support STATIC support/files.c support/machines.c)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/libcore)
target_link_libraries(test_support PUBLIC wyvern::core PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")

# A cmocka program, built as test_NAME.
function(wyvern_test name)
    add_executable(test_${name} ${ARGN})
    target_link_libraries(test_${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

# A Python unittest file that drives the built programs as a user would.
function(wyvern_end_to_end_test name script)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
        "WYVERN_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endfunction()

foreach(subject advice cpu machine asm program symbols boot profile debug check optimise sprite media engine multiplex window cli
        library manual bench fuzz)
    add_subdirectory(${subject})
endforeach()
