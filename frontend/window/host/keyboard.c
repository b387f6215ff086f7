#include "window/host/keyboard.h"

#include "window/memory.h"

#include <string.h>
#include <wyvern/input.h>

enum {
    SHORTEST_TAP = 3 // fields: enough for a game that reads the keys 17 times a second
};

static const key_set SHIFT = (key_set)1 << WV_KEY_SHIFT;

// Keys that are the same in both modes. They go by meaning, so that a remapped key works.
static const struct {
    SDL_Keycode code;
    wv_key key;
} named_keys[] = {
    {SDLK_UP, WV_KEY_UP},        {SDLK_DOWN, WV_KEY_DOWN},      {SDLK_LEFT, WV_KEY_LEFT},
    {SDLK_RIGHT, WV_KEY_RIGHT},  {SDLK_BACKSPACE, WV_KEY_LEFT}, {SDLK_SPACE, WV_KEY_SPACE},
    {SDLK_RETURN, WV_KEY_ENTER}, {SDLK_KP_ENTER, WV_KEY_ENTER}, {SDLK_HOME, WV_KEY_CLEAR},
    {SDLK_ESCAPE, WV_KEY_BREAK}, {SDLK_LSHIFT, WV_KEY_SHIFT},   {SDLK_RSHIFT, WV_KEY_SHIFT},
};

// The Dragon and the CoCo have their keys in the same places.
static bool key_in_position(SDL_Scancode scancode, wv_key *key) {
    static const uint8_t punctuation[] = {
        [SDL_SCANCODE_MINUS] = WV_KEY_COLON,    [SDL_SCANCODE_EQUALS] = WV_KEY_MINUS,
        [SDL_SCANCODE_LEFTBRACKET] = WV_KEY_AT, [SDL_SCANCODE_SEMICOLON] = WV_KEY_SEMICOLON,
        [SDL_SCANCODE_GRAVE] = WV_KEY_CLEAR,    [SDL_SCANCODE_COMMA] = WV_KEY_COMMA,
        [SDL_SCANCODE_PERIOD] = WV_KEY_PERIOD,  [SDL_SCANCODE_SLASH] = WV_KEY_SLASH,
    };
    if (scancode >= SDL_SCANCODE_A && scancode <= SDL_SCANCODE_Z) {
        *key = (wv_key)(WV_KEY_A + (scancode - SDL_SCANCODE_A));
    } else if (scancode >= SDL_SCANCODE_1 && scancode <= SDL_SCANCODE_0) {
        *key = (wv_key)(WV_KEY_0 + (scancode - SDL_SCANCODE_1 + 1) % 10);
    } else if (scancode < COUNT_OF(punctuation) && punctuation[scancode] != 0) {
        *key = (wv_key)punctuation[scancode];
    } else {
        return false;
    }
    return true;
}

// The newest symbol that needs Shift up or down has its way.
static key_set held_keys(const keyboard *keys) {
    key_set set = 0;
    enum shift_rule rule = SHIFT_AS_HELD;
    for (size_t i = 0; i < keys->held_count; i++) {
        set |= (key_set)1 << keys->held[i].key;
        rule = keys->held[i].key == WV_KEY_SHIFT ? rule : keys->held[i].shift;
    }
    return rule == SHIFT_ON ? set | SHIFT : rule == SHIFT_OFF ? set & ~SHIFT : set;
}

static void queue_change(keyboard *keys) {
    if (keys->queued == KEY_QUEUE_SIZE) {
        keys->queued--; // the last entry is always what is held, so no key can stick
    }
    keys->queue[keys->queued++] = held_keys(keys);
}

static void hold(keyboard *keys, SDL_Scancode scancode, wv_key key, enum shift_rule shift) {
    if (keys->held_count < MOST_HELD_KEYS) {
        keys->held[keys->held_count++] = (struct held_key){scancode, key, shift};
        queue_change(keys);
    }
}

void keyboard_press(keyboard *keys, const SDL_Keysym *key) {
    keys->awaiting_text = SDL_SCANCODE_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        if (named_keys[i].code == key->sym) {
            hold(keys, key->scancode, named_keys[i].key, SHIFT_AS_HELD);
            return;
        }
    }
    wv_key guest_key;
    if (keys->mode == KEYBOARD_BY_POSITION) {
        if (key_in_position(key->scancode, &guest_key)) {
            hold(keys, key->scancode, guest_key, SHIFT_AS_HELD);
        }
    } else if (key->sym >= SDLK_a && key->sym <= SDLK_z && !(key->mod & (KMOD_RALT | KMOD_MODE))) {
        hold(keys, key->scancode, (wv_key)(WV_KEY_A + (key->sym - SDLK_a)), SHIFT_AS_HELD);
    } else {
        keys->awaiting_text = key->scancode;
    }
}

void keyboard_text(keyboard *keys, const char *text) {
    wv_key key;
    bool shifted;
    if (keys->awaiting_text != SDL_SCANCODE_UNKNOWN &&
        wv_key_for_character(text[0], &key, &shifted)) {
        hold(keys, keys->awaiting_text, key, shifted ? SHIFT_ON : SHIFT_OFF);
    }
    keys->awaiting_text = SDL_SCANCODE_UNKNOWN;
}

void keyboard_release(keyboard *keys, SDL_Scancode scancode) {
    if (keys->awaiting_text == scancode) {
        keys->awaiting_text = SDL_SCANCODE_UNKNOWN;
    }
    size_t kept = 0;
    for (size_t i = 0; i < keys->held_count; i++) {
        if (keys->held[i].scancode != scancode) {
            keys->held[kept++] = keys->held[i];
        }
    }
    if (kept < keys->held_count) {
        keys->held_count = kept;
        queue_change(keys);
    }
}

void keyboard_skip_queue(keyboard *keys) {
    keys->queued = 0;
    keys->down = held_keys(keys);
}

// A key stays down for a whole tap, and after a release the next press waits a field: BASIC misses
// a key that replaces another in the same row.
static bool may_change(const keyboard *keys, key_set before, key_set next) {
    for (int key = 0; key < WV_KEY_COUNT; key++) {
        if ((keys->down & ~next) >> key & 1 && keys->fields_down[key] < SHORTEST_TAP) {
            return false;
        }
    }
    return !(next & ~keys->down && before & ~keys->down);
}

key_set keyboard_next_field(keyboard *keys) {
    key_set before = keys->down;
    while (keys->queued > 0 && may_change(keys, before, keys->queue[0])) {
        keys->down = keys->queue[0];
        memmove(keys->queue, keys->queue + 1, --keys->queued * sizeof keys->queue[0]);
    }
    for (int key = 0; key < WV_KEY_COUNT; key++) {
        uint8_t *fields = &keys->fields_down[key];
        *fields = keys->down >> key & 1 ? (uint8_t)SDL_min(*fields + 1, SHORTEST_TAP) : 0;
    }
    return keys->down;
}
