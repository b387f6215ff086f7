// The memory that a machine has on show.
#ifndef WV_OPTIMISE_SCREEN_H
#define WV_OPTIMISE_SCREEN_H

#include <wyvern/machine.h>

enum { WV_LARGEST_SCREEN = 6144 };

typedef struct wv_shown_screen {
    uint16_t address; // in RAM
    uint16_t size;    // in the present mode

    // From `address`, as the beam last went. It is more than `size` where a program changes mode on
    // the way down, and 0 if the beam has yet to show this page.
    uint16_t scanned_size;

    uint8_t sam_mode, vdg_mode; // V2-V0, and bits 7-3 of $FF22
} wv_shown_screen;

wv_shown_screen wv_find_screen(wv_machine *machine);

#endif
