find_package(GIF REQUIRED)
target_sources(wyvern PRIVATE art_settings.c aseprite.c documents.c pictures.c sprite_command.c)
wyvern_module(gif_reader SOURCES gif_reader.c LIBRARIES GIF::GIF)
