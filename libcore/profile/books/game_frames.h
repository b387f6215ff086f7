// Finds the game's own frames as it runs. A frame ends as a wait does: the first after the page was
// flipped or, in a game that flips none, one that has already come up in this frame.
#ifndef WV_PROFILE_BOOKS_GAME_FRAMES_H
#define WV_PROFILE_BOOKS_GAME_FRAMES_H

#include "profile/books/series.h"
#include "profile/calls/call_tree.h"

enum {
    WV_LONGEST_GAME_FRAME = 32, // fields; anything longer is a pause, or set-up
    WV_MOST_MAIN_LOOPS = 64,
};

// A wait is known by its address and by the two calls that led to it.
typedef struct wv_wait_site {
    uint16_t address, calls[2];
    uint64_t last_frame; // in which it came up, counted from 1
    uint64_t frames_ended;
} wv_wait_site;

typedef struct wv_game_frames {
    wv_series series;
    wv_node *touched; // a list of those that have run in the open frame, which ends at the root
    uint64_t serial;  // of the open frame, from 1
    uint64_t start_ticks, start_clock, last_work;
    uint64_t lengths[WV_LONGEST_GAME_FRAME + 1]; // how many frames took so many fields
    uint64_t frames_by_flips, last_fields;
    bool has_pace;

    bool is_waiting;
    wv_wait_site wait;                     // the one that is open, or was last
    uint64_t wait_start, work_start, work; // `work` is since the last wait that could end a frame
    wv_wait_site sites[16];
    size_t next_site;

    unsigned pages[3]; // the last on show, the newest first, plus 1
    uint64_t last_flip_ticks;
    bool is_flipping, has_flipped;

    uint64_t first_clock; // the task's, when the open calls were last dropped
    wv_routine_id endless[WV_MOST_MAIN_LOOPS];
    size_t endless_count;
} wv_game_frames;

// Time has been posted before each of these.

// The program has begun to wait, or has stopped.
void wv_game_frames_change_state(wv_profile *profile);

void wv_game_frames_turn_field(wv_profile *profile);
void wv_game_frames_break(wv_profile *profile); // the open frame will never be whole
void wv_game_frames_clear(wv_profile *profile);
void wv_game_frames_lose_tree(wv_profile *profile);

// Before time is added to a node's self cost.
WV_INLINE void wv_game_frames_touch(wv_game_frames *frames, wv_node *node) {
    if (node->next_in_frame == NULL) {
        node->next_in_frame = frames->touched;
        frames->touched = node;
    }
}

#endif
