// The tape deck. It needs no timer: the tape's place follows from how long the motor has run.
#include "devices/bytes.h"

#include <wyvern/device.h>
#include <wyvern/drives.h>

#include <stdlib.h>
#include <string.h>

enum { MICROSECONDS = 1000000, STATE_SIZE = 17 };

struct wv_tape_deck {
    wv_device device;
    wv_machine *machine;
    uint16_t *pulses;
    size_t count;
    uint64_t length; // microseconds

    bool motor;
    uint64_t played; // ticks of tape that had passed at `since`
    uint64_t since;

    // Where the last look found the tape, so that the next need not search far.
    size_t pulse;
    uint64_t pulse_start;
};

static uint64_t tick_rate(const wv_tape_deck *deck) {
    return wv_model_describe(wv_machine_model(deck->machine))->ticks_per_second;
}

static uint64_t played_at(const wv_tape_deck *deck, uint64_t ticks) {
    return deck->played + (deck->motor && ticks > deck->since ? ticks - deck->since : 0);
}

// The first tick of tape at or after a time.
static uint64_t ticks_for(const wv_tape_deck *deck, uint64_t microseconds) {
    uint64_t rate = tick_rate(deck);
    return microseconds / MICROSECONDS * rate +
           (microseconds % MICROSECONDS * rate + MICROSECONDS - 1) / MICROSECONDS;
}

static bool level_at(void *context, uint64_t ticks, uint64_t *until) {
    wv_tape_deck *deck = context;
    uint64_t rate = tick_rate(deck);
    uint64_t played = played_at(deck, ticks);
    uint64_t time = played / rate * MICROSECONDS + played % rate * MICROSECONDS / rate;
    while (time < deck->pulse_start) {
        deck->pulse_start -= deck->pulses[--deck->pulse];
    }
    while (deck->pulse < deck->count && time >= deck->pulse_start + deck->pulses[deck->pulse]) {
        deck->pulse_start += deck->pulses[deck->pulse++];
    }
    *until = deck->motor && deck->pulse < deck->count
                 ? ticks + ticks_for(deck, deck->pulse_start + deck->pulses[deck->pulse]) - played
                 : WV_NEVER;
    return deck->pulse % 2 == 0;
}

static void set_motor(void *context, wv_machine *machine, bool motor, uint8_t dac) {
    (void)dac;
    wv_tape_deck *deck = context;
    if (motor != deck->motor) {
        deck->played = played_at(deck, wv_machine_ticks(machine));
        deck->since = wv_machine_ticks(machine);
        deck->motor = motor;
    }
}

static void save(void *context, uint8_t *state) {
    const wv_tape_deck *deck = context;
    wv_save_number(&state, deck->motor, 1);
    wv_save_number(&state, deck->played, 8);
    wv_save_number(&state, deck->since, 8);
}

static void restore(void *context, const uint8_t *state) {
    wv_tape_deck *deck = context;
    deck->motor = wv_restore_number(&state, 1) != 0;
    deck->played = wv_restore_number(&state, 8);
    deck->since = wv_restore_number(&state, 8);
}

// Takes over `pulses`.
static void insert(wv_tape_deck *deck, uint16_t *pulses, size_t count) {
    free(deck->pulses);
    deck->pulses = pulses;
    deck->count = count;
    deck->length = deck->pulse_start = deck->pulse = 0;
    for (size_t i = 0; i < count; i++) {
        deck->length += pulses[i];
    }
}

// The guest cannot change the tape, so a checkpoint leaves it out.
static size_t contents_size(void *context, wv_snapshot_scope scope) {
    const wv_tape_deck *deck = context;
    return scope == WV_SNAPSHOT_WHOLE ? 2 * deck->count : 0;
}

static void save_contents(void *context, wv_snapshot_scope scope, uint8_t *bytes) {
    const wv_tape_deck *deck = context;
    for (size_t i = 0; i < contents_size(context, scope) / 2; i++) {
        wv_save_number(&bytes, deck->pulses[i], 2);
    }
}

static wv_status restore_contents(void *context, wv_snapshot_scope scope, const uint8_t *bytes,
                                  size_t size) {
    if (scope != WV_SNAPSHOT_WHOLE) {
        return WV_OK;
    }
    uint16_t *pulses = malloc(size + 1);
    if (pulses == NULL) {
        return WV_ERROR_MEMORY;
    }
    for (size_t i = 0; i < size / 2; i++) {
        pulses[i] = (uint16_t)wv_restore_number(&bytes, 2);
    }
    insert(context, pulses, size / 2);
    return WV_OK;
}

wv_status wv_tape_deck_create(wv_machine *machine, const wv_tape *tape, wv_tape_deck **deck) {
    size_t count = tape != NULL ? tape->count : 0;
    wv_tape_deck *made = calloc(1, sizeof *made);
    uint16_t *pulses = calloc(count + 1, sizeof *pulses);
    *deck = NULL;
    if (made == NULL || pulses == NULL) {
        free(made);
        free(pulses);
        return WV_ERROR_MEMORY;
    }
    made->machine = machine;
    made->device = (wv_device){
        .name = WV_TAPE_DECK_NAME,
        .context = made,
        .state_size = STATE_SIZE,
        .save = save,
        .restore = restore,
        .contents_size = contents_size,
        .save_contents = save_contents,
        .restore_contents = restore_contents,
        .tape_input = level_at,
        .tape_output = set_motor,
    };
    insert(made, count > 0 ? memcpy(pulses, tape->pulses, count * sizeof *pulses) : pulses, count);
    wv_status status = wv_attach_device(machine, &made->device);
    if (status != WV_OK) {
        free(pulses);
        free(made);
        return status;
    }
    *deck = made;
    return WV_OK;
}

void wv_tape_deck_destroy(wv_tape_deck *deck) {
    if (deck != NULL) {
        wv_detach_device(deck->machine, &deck->device);
        free(deck->pulses);
        free(deck);
    }
}

void wv_tape_deck_wind(wv_tape_deck *deck, size_t pulse) {
    uint64_t time = 0;
    for (size_t i = 0; i < pulse && i < deck->count; i++) {
        time += deck->pulses[i];
    }
    deck->played = ticks_for(deck, time);
    deck->since = wv_machine_ticks(deck->machine);
}

size_t wv_tape_deck_pulse(wv_tape_deck *deck) {
    uint64_t until;
    level_at(deck, wv_machine_ticks(deck->machine), &until);
    return deck->pulse;
}

bool wv_tape_deck_is_playing(const wv_tape_deck *deck) {
    return deck->motor &&
           played_at(deck, wv_machine_ticks(deck->machine)) < ticks_for(deck, deck->length);
}
