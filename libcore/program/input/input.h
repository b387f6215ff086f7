// An input script as a list of events.
#ifndef WV_PROGRAM_INPUT_H
#define WV_PROGRAM_INPUT_H

#include "program/words.h"
#include "support/buffer.h"

#include <wyvern/input.h>

#define WV_INPUT_HEADING "wyvern-input"
enum { WV_INPUT_VERSION = 1 };

typedef struct wv_input_event {
    uint64_t field;
    uint32_t order; // among the events of its field
    bool is_joystick;
    uint8_t control; // a wv_key or a wv_joystick_port
    bool pressed;
    wv_joystick stick;
} wv_input_event;

// Moves the events of `added` into the script, or if `status` is not WV_OK only frees them.
// Returns the outcome.
wv_status wv_input_merge(wv_input *input, wv_buffer *added, wv_status status, wv_error *error);

void wv_input_set_model(wv_input *input, wv_model model);

// A key's name in a script. `name` is room for one that has to be made. NULL for a gap in wv_key.
const char *wv_key_name(wv_key key, char name[2]);
bool wv_key_named(wv_span name, wv_key *key);

#endif
