find_package(PNG REQUIRED)
target_sources(wyvern PRIVATE png_file.c screenshot.c)
target_link_libraries(wyvern PRIVATE PNG::PNG)
