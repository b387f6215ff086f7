// What the parts of a comparison call in each other.
#ifndef WV_OPTIMISE_COMPARE_PARTS_H
#define WV_OPTIMISE_COMPARE_PARTS_H

#include "support/buffer.h"

#include <wyvern/compare.h>
#include <wyvern/profile.h>

// controls.c

typedef struct wv_controls {
    uint64_t buttons; // a bit for each wv_key, then the two fire buttons
    uint8_t axes[4];
} wv_controls;

typedef struct wv_control_change {
    uint64_t field; // of the script
    wv_controls controls;
    uint64_t reads; // of the controls, that the old build had made in its frame by then
} wv_control_change;

// Appends a wv_control_change for each of so many fields in which the script changes something. It
// leaves the machine's controls as it found them.
void wv_list_control_changes(const wv_input *script, uint64_t fields, wv_machine *machine,
                             wv_buffer *changes);

void wv_set_controls(wv_machine *machine, const wv_controls *controls);

// Whether each read of the port that has the keys and the joysticks stops the machine.
void wv_trap_control_reads(wv_machine *machine, bool traps);

// game_frame.c

// Plays the builds, to find a place in each that is reached once in a game frame. It leaves them
// where it stopped.
wv_status wv_find_game_frame(const wv_build builds[2], const wv_compare_options *options,
                             wv_site sites[2], bool *found);

// player.c

typedef enum wv_input_rule {
    WV_INPUT_BY_FIELD, // as the script says, noting the reads that came before each change
    WV_INPUT_BY_READS, // after as many reads as the old build had made
    WV_INPUT_AT_ARRIVALS,
} wv_input_rule;

// One build, being played from arrival to arrival.
typedef struct wv_player {
    const wv_build *build;
    const wv_site *at;                    // NULL if there is no game frame
    const wv_compare_options *reports_to; // the one with `progress`, or NULL
    wv_profile *profile;
    uint64_t first_field, ticks_per_field;

    wv_input_rule rule;
    wv_control_change *changes; // shared by both players
    size_t change_count;
    size_t given; // the changes that have been made
    size_t due;   // by reads: those that the old build has had
    bool counts_reads;
    uint64_t reads; // since the last arrival

    uint64_t departed; // the tick at which it left the last arrival
    wv_build_end end;
    bool is_cancelled;
} wv_player;

// A profile of a build from where it is now, with laps at `at` unless that is NULL.
wv_status wv_profile_build(const wv_build *build, const wv_site *at, wv_profile **profile);

// Takes a player whose first three members and `rule` to `change_count` are set.
wv_status wv_player_begin(wv_player *player);
void wv_player_end(wv_player *player);

// Ticks since the start of the field in which it began.
uint64_t wv_player_time(const wv_player *player);

// Up to its last arrival, from its first.
uint64_t wv_player_busy_cycles(const wv_player *player);

// Plays to the next arrival, or until its time is `deadline`, and sets `end`.
void wv_player_play(wv_player *player, uint64_t deadline);

// Keeps it at its arrival until its time is `deadline`, serving interrupts meanwhile.
void wv_player_hold(wv_player *player, uint64_t deadline);

// Starts the next frame, with the controls as after so many changes.
void wv_player_depart(wv_player *player, size_t changes);

// By the rule WV_INPUT_AT_ARRIVALS: the changes that it may have had by now.
size_t wv_player_changes_by_now(const wv_player *player);

// differences.c

// Returns whether the builds differ now, and if so puts the first difference into `result`.
bool wv_find_difference(const wv_build builds[2], const wv_compare_options *options,
                        wv_comparison *result);

// A checksum of the memory that is compared, in one build.
uint64_t wv_sum_compared(const wv_build *build, const wv_compare_options *options);

// Notes in a build's result each write to the byte that differs.
typedef struct wv_writer_watch {
    wv_observer observer;
    const wv_symbols *symbols;
    wv_difference difference;
    const uint64_t *arrivals;
    wv_build_result *result;
} wv_writer_watch;

void wv_note_writer(void *watch, wv_machine *machine, const wv_access *access);

#endif
