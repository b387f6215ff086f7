#include "window/host/pacer.h"

#include <SDL.h>

enum { MOST_FIELDS_BEHIND = 10 };

double pacer_now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void pacer_start(pacer *clock, double now) {
    clock->next = now;
}

int pacer_take(pacer *clock, double now, double period) {
    if (now - clock->next > MOST_FIELDS_BEHIND * period) {
        clock->next = now;
    }
    int due = now < clock->next ? 0 : 1 + (int)((now - clock->next) / period);
    clock->next += due * period;
    return due;
}
