pkg_check_modules(SDL REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18 SDL2_ttf>=2.0.18)
# SDL.h would include every x86 intrinsic, which is most of the time that a file takes to compile.
target_compile_definitions(PkgConfig::SDL INTERFACE SDL_DISABLE_IMMINTRIN_H)

find_file(WYVERN_FONT DejaVuSansMono.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF truetype
    NO_CMAKE_FIND_ROOT_PATH DOC "The monospaced font to build into the window")
if(NOT WYVERN_FONT)
    message(FATAL_ERROR "The window needs DejaVuSansMono.ttf. Install the DejaVu fonts "
                        "(fonts-dejavu-core on Debian), or give its path in WYVERN_FONT.")
endif()
add_custom_command(OUTPUT font_file.c DEPENDS ${WYVERN_FONT} embed_font.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFONT=${WYVERN_FONT} -DOUTPUT=font_file.c
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_font.cmake)
add_library(window_font STATIC font_file.c)

target_sources(wyvern PRIVATE options.c)
wyvern_module(window LIBRARIES window_font PkgConfig::SDL m SOURCES
    actions.c events.c loading.c saving.c shortcuts.c transport.c window.c workbench.c
    draw/canvas.c draw/font.c draw/paint.c draw/sheet.c draw/ui.c
    host/controls.c host/display.c host/joysticks.c host/keyboard.c host/pacer.c
    host/sound_queue.c host/speaker.c host/watcher.c
    run/changes.c run/figures.c run/guest.c run/listing.c run/places.c run/raster.c run/swatches.c
    run/tally.c
    views/answers.c views/bars.c views/code.c views/graph.c views/help.c views/layout.c
    views/memory.c views/past.c views/picture.c views/prompt.c views/registers.c views/status.c
    views/stops.c views/table.c views/toolbar.c views/values.c views/view_state.c)
