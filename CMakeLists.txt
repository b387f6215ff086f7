cmake_minimum_required(VERSION 3.21)
project(wyvern VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Cycle-accurate Dragon and CoCo emulator, sprite engine and profiler")

include(CMakeDependentOption)
option(WYVERN_FRONTEND "Build the wyvern program, which needs SDL2" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(WYVERN_TESTS "Build the tests" ON "PROJECT_IS_TOP_LEVEL;WYVERN_FRONTEND" OFF)
option(WYVERN_WERROR "Treat warnings as errors" OFF)
set(WYVERN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/compiler.cmake)

add_subdirectory(libcore)
add_subdirectory(roms)
if(WYVERN_FRONTEND)
    add_subdirectory(frontend)
endif()
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(packaging)
endif()
if(WYVERN_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()
