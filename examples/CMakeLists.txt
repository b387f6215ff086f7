# A project of its own, which builds against an installed wyvern.
cmake_minimum_required(VERSION 3.21)
project(wyvern_examples LANGUAGES C)
enable_testing()

if(NOT TARGET wyvern::core)
    find_package(wyvern REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

foreach(example custom_bus cycle_budget profile_cpu save_field)
    add_executable(${example} ${example}.c)
    target_link_libraries(${example} PRIVATE wyvern::core)
    add_test(NAME example_${example} COMMAND ${example})
endforeach()
target_link_libraries(cycle_budget PRIVATE PkgConfig::CMOCKA)
set_tests_properties(example_custom_bus PROPERTIES PASS_REGULAR_EXPRESSION "^hello\n116 cycles\n$")
set_tests_properties(example_profile_cpu PROPERTIES
    PASS_REGULAR_EXPRESSION "FF08: 1000 calls, 22000 cycles")
