# Somebody else's project, which takes wyvern from a git URL. tests/library/other_targets builds it.
cmake_minimum_required(VERSION 3.21)
project(embedded LANGUAGES C)

include(FetchContent)
FetchContent_Declare(wyvern GIT_REPOSITORY ${WYVERN_URL} GIT_TAG ${WYVERN_COMMIT})
FetchContent_MakeAvailable(wyvern)

add_executable(fingerprint ../fingerprint.c ../exercise.c)
target_link_libraries(fingerprint PRIVATE wyvern::core)
