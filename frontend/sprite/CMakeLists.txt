find_package(GIF REQUIRED)
find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
target_link_libraries(wyvern PRIVATE PkgConfig::JANSSON m)
target_sources(wyvern PRIVATE
    art_settings.c aseprite.c documents.c pictures.c sprite_command.c tiles_command.c
    tiled/cells.c tiled/map.c tiled/tile_sets.c)
wyvern_module(gif_reader SOURCES gif_reader.c LIBRARIES GIF::GIF)
wyvern_module(tiled SOURCES tiled/xml.c LIBRARIES EXPAT::EXPAT ZLIB::ZLIB PkgConfig::JANSSON)
