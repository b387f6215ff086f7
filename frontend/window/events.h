// Sends each of SDL's events to the shortcuts, the views or the guest.
#ifndef WINDOW_EVENTS_H
#define WINDOW_EVENTS_H

#include "window/workbench.h"

void handle_event(workbench *bench, const SDL_Event *event);

#endif
