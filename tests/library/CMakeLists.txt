find_package(Threads REQUIRED)

add_library(exercise OBJECT exercise.c)
target_link_libraries(exercise PUBLIC wyvern::core)

add_executable(fingerprint fingerprint.c)
target_link_libraries(fingerprint PRIVATE exercise)

wyvern_test(threads threads.c)
target_link_libraries(test_threads PRIVATE exercise Threads::Threads)

wyvern_test(allocation allocation.c)
target_link_libraries(test_allocation PRIVATE exercise)
target_link_options(test_allocation PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

# A sanitized library links only into sanitized programs, and has symbols of the sanitizer's.
if(NOT WYVERN_SANITIZE)
    wyvern_end_to_end_test(installed installed_test.py)
endif()
