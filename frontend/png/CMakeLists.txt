find_package(PNG REQUIRED)
target_sources(wyvern PRIVATE screenshot.c)
wyvern_module(png SOURCES png_file.c LIBRARIES PNG::PNG)
