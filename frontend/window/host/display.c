#include "window/host/display.h"

#include "window/window.h"

#include "cli/messages.h"

#include <signal.h>
#include <string.h>

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 780 };

static bool driver_is(const char *name) {
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

// With no display, SDL falls back on a driver that shows nothing.
static bool start_video(void) {
    return SDL_Init(SDL_INIT_VIDEO) == 0 && (SDL_GetHint(SDL_HINT_VIDEODRIVER) != NULL ||
                                             !(driver_is("offscreen") || driver_is("dummy")));
}

// The usual size, less on a small screen, and more on one with very many pixels.
static SDL_Point size_for_screen(void) {
    rect room = {0, 0, USUAL_WIDTH, USUAL_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &room);
    int times = SDL_max(1, SDL_min(room.w / 1600, room.h / 1000));
    return (SDL_Point){SDL_min(USUAL_WIDTH * times, room.w),
                       SDL_min(USUAL_HEIGHT * times, room.h * 19 / 20)};
}

bool display_open(display *screen, int width, int height) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // SDL turns these into a request to quit, unless they have a handler already.
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    if (!start_video()) {
        return report("there is no display to open a window on; use --headless to run without one");
    }
    if (driver_is("x11")) {
        // Shared memory sends just the tiles that changed, where OpenGL would redraw the window.
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    SDL_Point size = width > 0 ? (SDL_Point){width, height} : size_for_screen();
    screen->window =
        SDL_CreateWindow("wyvern", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.x, size.y,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (screen->window == NULL || SDL_GetWindowSurface(screen->window) == NULL || TTF_Init() != 0) {
        return report("cannot open a window (%s); use --headless to run without one",
                      SDL_GetError());
    }
    SDL_SetWindowMinimumSize(screen->window, WINDOW_MIN_WIDTH, WINDOW_MIN_HEIGHT);
    screen->page = canvas_create();
    screen->density = 1;
    return true;
}

// The window goes with the process. On X11, SDL_Quit can destroy it while a wake-up that SDL sent
// on a second connection is still on its way, and Xlib then exits with an error.
void display_close(display *screen) {
    canvas_destroy(screen->page);
    TTF_Quit();
}

void display_toggle_fullscreen(display *screen) {
    bool is_full = SDL_GetWindowFlags(screen->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(screen->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool display_begin(display *screen) {
    SDL_Surface *surface = SDL_GetWindowSurface(screen->window);
    if (surface == NULL || SDL_GetWindowFlags(screen->window) & SDL_WINDOW_MINIMIZED) {
        return false;
    }
    int width;
    SDL_GetWindowSize(screen->window, &width, NULL);
    screen->bounds = (rect){0, 0, surface->w, surface->h};
    screen->density = (float)surface->w / (float)width;
    canvas_begin(screen->page, surface);
    return true;
}

void display_end(display *screen) {
    const rect *changed;
    int count = canvas_end(screen->page, &changed);
    if (count > 0) {
        SDL_UpdateWindowSurfaceRects(screen->window, changed, count);
    }
}
