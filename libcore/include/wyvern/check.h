// Finds a program's mistakes as it runs, with no change to it. docs/check.md has the rules.
//
//     wv_check_options options = {.symbols = symbols};
//     wv_checker *checker;
//     if (wv_checker_create(profile, &options, &checker) != WV_OK) { ... }
//     wv_run_fields(machine, 500);
//     if (wv_checker_finish(checker) != WV_OK) { ... }
//     const wv_finding *finding;
//     for (size_t i = 0; (finding = wv_checker_finding(checker, i)) != NULL; i++) {
//         printf("$%04X: %s\n", finding->at.address, finding->text);
//     }
//     wv_checker_destroy(checker);
//
// Make it just after the launch. RAM counts as set if the host has loaded or poked it, or if BASIC
// sets it on a machine. After a restore all of it does, since its past is not known.
#ifndef WYVERN_CHECK_H
#define WYVERN_CHECK_H

#include <wyvern/profile.h>

typedef enum wv_finding_kind {
    WV_FINDING_UNSET_READ,  // a value that was never set decides something, or stays on show
    WV_FINDING_UNSET_SHOWN, // the screen itself was never set
    WV_FINDING_ROM_WRITE,
    WV_FINDING_ABSENT_WRITE,
    WV_FINDING_STACK_OVERRUN,
    WV_FINDING_UNBALANCED_RETURN,
    WV_FINDING_RETURN_OVERWRITTEN,
    WV_FINDING_RUNS_DATA,
    WV_FINDING_WRONG_DP,
    WV_FINDING_HANDLER_CHANGES,
    WV_FINDING_BORROWED_STACK,
    WV_FINDING_FAST_RATE,
    WV_FINDING_KIND_COUNT,
} wv_finding_kind;

// As scripts know it: "unset-read".
WV_API const char *wv_finding_kind_name(wv_finding_kind kind);

enum { WV_MAX_FINDINGS = 1000, WV_MAX_FINDING_CALLS = 12 };

typedef struct wv_finding_call {
    wv_location site; // the calling instruction, or the one that an interrupt held up
    bool is_interrupt;
} wv_finding_call;

// One kind of mistake by one instruction. All but `count` and `last_ticks` is of the first time.
typedef struct wv_finding {
    wv_finding_kind kind;
    wv_location at;             // the guilty instruction; for a value never set, what loaded it
    const wv_source_line *line; // of `at`, or NULL
    uint64_t count;
    uint64_t first_ticks, last_ticks;
    char text[640]; // with no capital or full stop of its own; it holds the user's names

    // The instruction at which it came to light, and the calls that were open there, the innermost
    // first. `depth` may be more than are kept.
    wv_location seen_at;
    wv_finding_call calls[WV_MAX_FINDING_CALLS];
    size_t call_count, depth;
} wv_finding;

typedef struct wv_check_options {
    const wv_symbols *symbols; // may be NULL; borrowed, and must not change

    // Each new finding ends the run, with WV_STOP_REQUESTED, after the step that brought it to
    // light.
    bool stops;
} wv_check_options;

typedef struct wv_checker wv_checker;

// Starts checking the profile's target, whose calls the profile follows. The caller owns the
// checker, and must destroy it before the profile. `options` may be NULL. A second checker on one
// target is WV_ERROR_ARGUMENT.
WV_API wv_status wv_checker_create(wv_profile *profile, const wv_check_options *options,
                                   wv_checker **checker);
WV_API void wv_checker_destroy(wv_checker *checker);

// Says that RAM has been set in a way that the target cannot see, as when the owner of a CPU alone
// fills its own array. `offset` is that of a wv_location.
WV_API void wv_checker_set_ram(wv_checker *checker, size_t offset, size_t size);

// While it is paused, a checker sees nothing. That is for a look at the past: if the target is back
// at the same moment when it resumes, it has forgotten nothing. At an earlier one, only the bytes
// that the program has still not touched count as never set.
WV_API void wv_checker_set_paused(wv_checker *checker, bool is_paused);

// The run is over: adds what shows only then, such as junk left on the screen. WV_ERROR_LIMIT or
// WV_ERROR_MEMORY says that some findings were not kept.
WV_API wv_status wv_checker_finish(wv_checker *checker);

// In the order found; NULL past the last. They last until the target next runs.
WV_API size_t wv_checker_count(const wv_checker *checker);
WV_API const wv_finding *wv_checker_finding(const wv_checker *checker, size_t index);

#endif
