// Plays two builds of a program side by side, and compares their memory once in each game frame.
// docs/comparing.md has the rules.
//
//     wv_build builds[2] = {{.machine = old, .symbols = old_symbols},
//                           {.machine = new, .symbols = new_symbols}};
//     wv_compare_options options = {.input = script, .fields = 500};
//     wv_comparison result;
//     if (wv_compare(builds, &options, &result) != WV_OK) { ... }
//     if (result.verdict == WV_SAME) { ... result.builds[WV_NEW].mean_busy ... }
#ifndef WYVERN_COMPARE_H
#define WYVERN_COMPARE_H

#include <wyvern/input.h>
#include <wyvern/place.h>

enum { WV_OLD, WV_NEW }; // indices into a pair of builds

typedef struct wv_memory_range {
    uint16_t address; // as the CPU sees it
    uint32_t size;
} wv_memory_range;

typedef struct wv_build {
    wv_machine *machine;       // about to run the program, with no profile and no traps
    const wv_symbols *symbols; // may be NULL
    wv_site at;                // with the option `has_at`

    // The option `range_count` of them. Their addresses may differ between builds, but not sizes.
    const wv_memory_range *ranges;
} wv_build;

typedef struct wv_compare_options {
    const wv_input *input; // by the old build's fields; may be NULL
    uint64_t fields;       // for which the old build plays
    bool has_at;           // otherwise, the game's own frame is found in each build

    size_t range_count; // with none, the screen is compared
    bool screen_too;

    bool finds_writers; // of a difference, by playing up to it once more

    // Called in each field of the old build, unless it is NULL. Returning false cancels.
    bool (*progress)(void *context, uint64_t field);
    void *context;
} wv_compare_options;

// Those after WV_DIFFERENT mean that it could not tell.
typedef enum wv_verdict {
    WV_SAME,
    WV_DIFFERENT,
    WV_NO_GAME_FRAME, // none was found, and the program does not return
    WV_NO_ARRIVAL,    // neither build ever arrived
    WV_BUILD_CRASHED,
    WV_UNEVEN,     // one arrived or returned, and the other did not
    WV_LOST_TRACK, // both stopped arriving long before the end, where they differ
    WV_CANCELLED,
    WV_ONLY_AT_START, // the arrivals all came before the program's work
} wv_verdict;

// How a build's last stretch of play ended.
typedef enum wv_build_end {
    WV_END_ARRIVED,
    WV_END_RETURNED,
    WV_END_CRASHED,
    WV_END_OUT_OF_TIME,
} wv_build_end;

typedef struct wv_build_result {
    wv_build_end end;
    uint16_t at;                 // where it arrives
    uint64_t fields;             // that it played
    uint64_t last_arrival_field; // of the last arrival that both made

    // Cycles other than waiting, from one arrival to the next. With no whole frame, of all the run.
    // Without `has_at`, frames of over 50 fields are left out, as titles and changes of level.
    uint64_t frames;
    double mean_busy;
    uint64_t worst_busy;

    // The first byte that differs. For the screen, `address` is in RAM. For the display mode, it
    // is that of the register, $FF22 or $FFC0, and `value` has the mode's bits.
    uint16_t address;
    uint8_t value;

    bool has_writer;          // false if nothing has written that byte since the start
    wv_location writer;       // the instruction that last did
    uint64_t written_arrival; // the arrivals before that write
} wv_build_result;

typedef enum wv_difference {
    WV_IN_SCREEN,
    WV_IN_DISPLAY_MODE,
    WV_IN_MEMORY,
} wv_difference;

typedef struct wv_comparison {
    wv_verdict verdict;
    uint64_t arrivals; // that both made, counted from 1 up to the first difference or to the end
    bool has_at;       // false if there was no game frame, so that only the end was compared

    wv_difference difference;
    uint32_t differing_bytes;

    // The faster build was held back at each arrival, because play depends on the field count.
    bool held_in_step;

    // Input changed only at arrivals, because the builds read the keys and joysticks differently.
    bool input_at_arrivals;

    bool kept_other_time; // left to themselves, the builds arrived in different fields
    wv_build_result builds[2];
} wv_comparison;

// Leaves each machine where its play ended, which for WV_DIFFERENT is at the difference. Machines
// of two models, or ranges of two sizes or that pass $FFFF, are WV_ERROR_ARGUMENT.
WV_API wv_status wv_compare(const wv_build builds[2], const wv_compare_options *options,
                            wv_comparison *result);

#endif
