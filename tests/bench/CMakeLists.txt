find_package(Threads REQUIRED)

add_executable(bench_library library.c)
target_compile_definitions(bench_library PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(bench_library PRIVATE test_support Threads::Threads)

add_executable(bench_debugger debugger.c)
target_link_libraries(bench_debugger PRIVATE test_support)
