// Playing, recording and writing a script.
#include "program/input/input.h"
#include "support/error.h"

#include <inttypes.h>
#include <stdlib.h>

enum { JOYSTICK_COUNT = 2 };

typedef struct controls {
    bool keys[WV_KEY_COUNT];
    wv_joystick sticks[JOYSTICK_COUNT];
} controls;

struct wv_input {
    wv_buffer events; // in order of field
    controls last;    // after the first `replayed` events
    size_t replayed;
    bool has_model;
    wv_model model;
};

static wv_input_event *events_of(const wv_input *input) {
    return input->events.data;
}

static size_t event_count(const wv_input *input) {
    return input->events.size / sizeof(wv_input_event);
}

static void forget_replay(wv_input *input) {
    wv_joystick centred = {WV_JOYSTICK_CENTRE, WV_JOYSTICK_CENTRE, false};
    input->last = (controls){.sticks = {centred, centred}};
    input->replayed = 0;
}

wv_status wv_input_create(wv_input **input) {
    *input = calloc(1, sizeof **input);
    if (*input == NULL) {
        return WV_ERROR_MEMORY;
    }
    forget_replay(*input);
    return WV_OK;
}

void wv_input_destroy(wv_input *input) {
    if (input != NULL) {
        free(input->events.data);
        free(input);
    }
}

void wv_input_set_model(wv_input *input, wv_model model) {
    input->has_model = true;
    input->model = model;
}

bool wv_input_model(const wv_input *input, wv_model *model) {
    if (input->has_model) {
        *model = input->model;
    }
    return input->has_model;
}

static int compare_events(const void *left, const void *right) {
    const wv_input_event *a = left;
    const wv_input_event *b = right;
    if (a->field != b->field) {
        return a->field < b->field ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

wv_status wv_input_merge(wv_input *input, wv_buffer *added, wv_status status, wv_error *error) {
    if (status == WV_OK && !added->failed) {
        wv_buffer_append(&input->events, added->data, added->size);
    }
    free(added->data);
    if (status != WV_OK) {
        return status;
    }
    if (added->failed || input->events.failed) {
        return wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    for (size_t i = 0; i < event_count(input); i++) {
        events_of(input)[i].order = (uint32_t)i;
    }
    qsort(events_of(input), event_count(input), sizeof(wv_input_event), compare_events);
    forget_replay(input);
    return WV_OK;
}

// The index of the first event at or after `field`.
static size_t first_event_from(const wv_input *input, uint64_t field) {
    size_t low = 0;
    for (size_t high = event_count(input); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (events_of(input)[middle].field < field) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

uint64_t wv_input_next_field(const wv_input *input, uint64_t field) {
    size_t next = first_event_from(input, field);
    return next < event_count(input) ? events_of(input)[next].field : UINT64_MAX;
}

void wv_input_apply(const wv_input *input, uint64_t field, wv_machine *machine) {
    const wv_input_event *events = events_of(input);
    for (size_t i = first_event_from(input, field);
         i < event_count(input) && events[i].field == field; i++) {
        if (events[i].is_joystick) {
            wv_machine_set_joystick(machine, (wv_joystick_port)events[i].control, events[i].stick);
        } else {
            wv_machine_set_key(machine, (wv_key)events[i].control, events[i].pressed);
        }
    }
}

// Drops the events from `field` on, and brings `last` up to date with the rest.
static void truncate_at(wv_input *input, uint64_t field) {
    size_t kept = first_event_from(input, field);
    input->events.size = kept * sizeof(wv_input_event);
    if (kept < input->replayed) {
        forget_replay(input);
    }
    for (; input->replayed < kept; input->replayed++) {
        const wv_input_event *event = &events_of(input)[input->replayed];
        if (event->is_joystick) {
            input->last.sticks[event->control] = event->stick;
        } else {
            input->last.keys[event->control] = event->pressed;
        }
    }
}

wv_status wv_input_record(wv_input *input, uint64_t field, const wv_machine *machine) {
    wv_input_set_model(input, wv_machine_model(machine));
    truncate_at(input, field);
    for (wv_key key = WV_KEY_0; key < WV_KEY_COUNT; key++) {
        wv_input_event event = {.field = field, .control = (uint8_t)key};
        event.pressed = wv_machine_key(machine, key);
        char name[2];
        if (event.pressed != input->last.keys[key] && wv_key_name(key, name) != NULL) {
            wv_buffer_append(&input->events, &event, sizeof event);
        }
    }
    for (wv_joystick_port port = WV_JOYSTICK_RIGHT; port <= WV_JOYSTICK_LEFT; port++) {
        wv_input_event event = {.field = field, .is_joystick = true, .control = (uint8_t)port};
        event.stick = wv_machine_joystick(machine, port);
        wv_joystick last = input->last.sticks[port];
        if (event.stick.x != last.x || event.stick.y != last.y || event.stick.fire != last.fire) {
            wv_buffer_append(&input->events, &event, sizeof event);
        }
    }
    return input->events.failed ? WV_ERROR_MEMORY : WV_OK;
}

wv_status wv_input_write(const wv_input *input, char **text) {
    wv_buffer script = {0};
    wv_buffer_print(&script, "%s %d%s%s\n", WV_INPUT_HEADING, WV_INPUT_VERSION,
                    input->has_model ? " machine " : "",
                    input->has_model ? wv_model_describe(input->model)->name : "");
    for (size_t i = 0; i < event_count(input); i++) {
        const wv_input_event *event = &events_of(input)[i];
        char name[2];
        if (event->is_joystick) {
            wv_buffer_print(&script, "%" PRIu64 " joystick %s %d %d%s\n", event->field,
                            event->control == WV_JOYSTICK_RIGHT ? "right" : "left", event->stick.x,
                            event->stick.y, event->stick.fire ? " fire" : "");
        } else {
            wv_buffer_print(&script, "%" PRIu64 " %s %s\n", event->field,
                            event->pressed ? "press" : "release",
                            wv_key_name((wv_key)event->control, name));
        }
    }
    if (script.failed) {
        free(script.data);
        script.data = NULL;
    }
    *text = script.data;
    return script.failed ? WV_ERROR_MEMORY : WV_OK;
}
