// Finds savings in 6809 source, ranks them by a run of the program, and writes the safe ones into
// a copy of the source. docs/advice.md says what "safe" means.
//
//     wv_advice_options options = {.assembler = {.read = read_file}, .fields = 500};
//     wv_advice *advice;
//     if (wv_advise("game.asm", &options, &advice, &error) != WV_OK) { ... }
//     for (size_t i = 0; i < advice->saving_count; i++) { ... advice->savings[i] ... }
//     ... advice->sources[0].text ...
//     wv_advice_free(advice);
#ifndef WYVERN_ADVICE_H
#define WYVERN_ADVICE_H

#include <wyvern/assemble.h>
#include <wyvern/compare.h>
#include <wyvern/program.h>

enum { WV_ADVICE_DEFAULT_FIELDS = 500 };

// The program that a module was linked into, and the text of lwlink's map of it.
typedef struct wv_linked_program {
    const wv_program *program;
    const void *map;
    size_t map_size;
} wv_linked_program;

// Only `assembler.read` is needed.
typedef struct wv_advice_options {
    wv_asm_options assembler;
    wv_linked_program linked; // for a source that needs a linker, such as CMOC's output
    wv_model model;
    const wv_input *input; // may be NULL
    uint64_t fields;       // how long to play; 0 for the default

    const char *frame_label; // where a frame starts; NULL to find the game's own frames

    // For a caller that starts each build itself, in place of `model` and `frame_label`. `open`
    // fills in the build as for wv_compare, and may set `has_at` and `range_count`; the screen is
    // compared in any case. Two builds may be open at once.
    wv_status (*open)(void *user, const wv_assembly *assembly, wv_build *build,
                      wv_compare_options *options, wv_error *error);
    void (*close)(void *user, wv_machine *machine);
    void *user;

    bool runs_in_place;  // code that would run at any address need not go on doing so
    bool keep_addresses; // pad the code, so that all data and each routine stay where they are
} wv_advice_options;

// One line of the original, and what to write in its place.
typedef struct wv_line_change {
    uint32_t file; // an index into wv_advice.sources
    uint32_t line;
    const char *before;
    const char *after; // any number of lines, each ended by \n
} wv_line_change;

typedef enum wv_safety {
    WV_SAVING_SAFE,   // it is in the new sources
    WV_SAVING_UNSAFE, // it is not, for `reason`
    WV_SAVING_HINT,   // a larger change for the author to judge; its figures are estimates
} wv_safety;

typedef struct wv_saving {
    wv_safety safety;
    const char *kind; // such as "byte-pair"; where several work together, the one that saves most
    const char *summary; // what to do
    const char *reason;  // NULL unless it is unsafe
    uint32_t file, line;
    double cycles; // saved in a mean frame
    int32_t bytes; // saved; negative if it costs some
    const wv_line_change *changes;
    size_t change_count;
} wv_saving;

// A source file with the safe savings made.
typedef struct wv_advised_source {
    const char *path; // of the original
    const char *text;
    size_t size;
    bool is_changed;
    bool is_built_in; // one of the library's own, such as engine.inc
} wv_advised_source;

typedef struct wv_advice {
    const wv_saving *savings; // the safe, the unsafe, then the hints; each with the largest first
    size_t saving_count;
    const wv_advised_source *sources; // every file that was read, the main source first
    size_t source_count;

    uint64_t frames;           // that were played
    bool is_compared;          // whether the frames of two builds could be compared
    bool changes_pace;         // the new build gets through them in over 2% fewer fields
    bool was_held_in_step;     // play depends on the time, and was the same only at the old pace
    double old_busy, new_busy; // cycles in a mean frame, measured on each build
    int32_t bytes;             // saved in all, less any padding
} wv_advice;

// The caller owns the advice. A source that does not assemble, or a program that crashes, is
// WV_ERROR_INPUT.
WV_API wv_status wv_advise(const char *path, const wv_advice_options *options, wv_advice **advice,
                           wv_error *error);

// Accepts NULL.
WV_API void wv_advice_free(wv_advice *advice);

#endif
