// The host's window, and the canvas that paints it.
#ifndef WINDOW_HOST_DISPLAY_H
#define WINDOW_HOST_DISPLAY_H

#include "window/draw/canvas.h"

typedef struct display {
    SDL_Window *window;
    canvas *page;
    rect bounds;   // in pixels
    float density; // pixels to each of the units in which SDL gives sizes and the pointer
} display;

// Starts SDL and opens the window; a width of 0 suits it to the screen. Reports a failure.
// Call display_close either way.
bool display_open(display *screen, int width, int height);
void display_close(display *screen);

void display_toggle_fullscreen(display *screen);

// Starts a frame on the canvas, unless there is nothing to be seen.
bool display_begin(display *screen);
void display_end(display *screen);

#endif
