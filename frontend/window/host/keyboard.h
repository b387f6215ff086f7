// From the host's keys to the guest's. Changes wait in a queue, so that a guest which scans its
// keys once a field sees every tap, however short, in the order typed.
#ifndef WINDOW_HOST_KEYBOARD_H
#define WINDOW_HOST_KEYBOARD_H

#include <SDL.h>
#include <wyvern/machine.h>

typedef enum keyboard_mode {
    KEYBOARD_BY_SYMBOL,
    KEYBOARD_BY_POSITION,
} keyboard_mode;

// Bit n is wv_key n.
typedef uint64_t key_set;

enum {
    MOST_HELD_KEYS = 16,
    KEY_QUEUE_SIZE = 1024,
};

// Starts zeroed.
typedef struct keyboard {
    keyboard_mode mode;
    struct held_key {
        SDL_Scancode scancode;
        wv_key key;
        enum shift_rule {
            SHIFT_AS_HELD,
            SHIFT_ON,
            SHIFT_OFF,
        } shift;
    } held[MOST_HELD_KEYS]; // in the order pressed
    size_t held_count;
    SDL_Scancode awaiting_text; // pressed, but its symbol is yet to come

    key_set queue[KEY_QUEUE_SIZE];
    size_t queued;
    key_set down;                      // as the guest has them
    uint8_t fields_down[WV_KEY_COUNT]; // up to the shortest tap
} keyboard;

void keyboard_press(keyboard *keys, const SDL_Keysym *key);
void keyboard_text(keyboard *keys, const char *text);
void keyboard_release(keyboard *keys, SDL_Scancode scancode);

// Drops what is queued, and goes straight to the keys that are held now.
void keyboard_skip_queue(keyboard *keys);

// The guest's keys for the next field.
key_set keyboard_next_field(keyboard *keys);

#endif
