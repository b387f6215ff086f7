find_package(GIF REQUIRED)
target_sources(wyvern PRIVATE clip.c)
wyvern_module(gif_writer SOURCES gif_writer.c LIBRARIES GIF::GIF)
