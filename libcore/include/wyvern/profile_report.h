// A profile's figures at one moment: routines, the call tree, and who calls whom.
#ifndef WYVERN_PROFILE_REPORT_H
#define WYVERN_PROFILE_REPORT_H

#include <wyvern/location.h>

// A routine's first address, or one of the values below. It is the same in every report. Where
// banks or overlays have routines at one address, the first to be seen has that address as its id.
typedef uint32_t wv_routine_id;

enum {
    WV_MAX_RANGES = 256,

    WV_ROUTINE_IRQ = 0x10000, // entry to the interrupt, and the JMP in its RAM vector
    WV_ROUTINE_FIRQ,
    WV_ROUTINE_NMI,
    WV_ROUTINE_WAIT,                                        // time in SYNC and CWAI
    WV_ROUTINE_RANGE,                                       // named range n is WV_ROUTINE_RANGE + n
    WV_ROUTINE_OVERLAID = WV_ROUTINE_RANGE + WV_MAX_RANGES, // the others, from here on
    WV_NO_ROUTINE = 0x1FFFF,                                // above every id
};

// Cycles at any SAM rate, and the time that they took.
typedef struct wv_cost {
    uint64_t cycles, ticks;
} wv_cost;

// Entries or laps that cost about the same: the very same below 1,024, and within 0.2% above.
typedef struct wv_lap_bin {
    uint64_t min, max, count;
} wv_lap_bin;

typedef struct wv_figures {
    uint64_t calls; // by JSR, BSR, LBSR, SWI or an interrupt
    uint64_t jumps; // other entries from another routine

    // Inclusive cost counts recursion once, and leaves out interrupts and time in SYNC and CWAI.
    wv_cost self, inclusive;

    // The part of each that was spent polling or in an idle routine; all of WV_ROUTINE_WAIT.
    wv_cost waiting, inclusive_waiting;

    // Inclusive cycles of one entry, by call or by jump. One that is still open, or was open when
    // measuring began, can raise `max`, and gives the other two only if none has ended.
    uint64_t min, max;
    double mean;
    uint64_t ended; // entries

    wv_cost delay, inclusive_delay; // the part of `self` and `inclusive` in loops that only count

    // For budgets. These take in the whole of an entry that began before measuring did.
    uint64_t worst;
    bool any_has_ended;
    bool began_unseen; // one was open when the profile was made, so it cost more than is known
} wv_figures;

typedef struct wv_routine {
    wv_routine_id id;
    const char *name;     // the user's text; names that share the address are joined by "/"
    const char *constant; // for a routine named $XXXX, a constant with that value, or NULL
    uint16_t first, last; // `last` ends the code that is known to be its own
    bool is_system;       // it is in the built-in boot ROM
    wv_figures figures;
    wv_location location; // of `first`
    wv_routine_id group;  // the row that it is part of in a grouped report

    // The entries that ended, in rising order of cost. Only with the option `histograms`.
    const wv_lap_bin *bins;
    size_t bin_count;
} wv_routine;

// A routine as reached by one path. Recursion is folded into its first turns.
typedef struct wv_tree_node {
    size_t routine; // an index into `routines`
    size_t depth;   // 0 for an interrupt, and for code that no open call led to
    wv_figures figures;
} wv_tree_node;

// A routine that is entered by a jump counts as a callee of the routine whose call is open.
typedef struct wv_call_edge {
    size_t caller, callee; // indices into `routines`
    uint64_t calls, jumps;
    wv_cost inclusive; // of the callee, but for recursive calls
} wv_call_edge;

// The part of an edge that one instruction of the caller made.
typedef struct wv_call_site {
    size_t caller, callee;
    uint16_t address; // the caller's first, if a routine that it had jumped to made the entry
    uint64_t entries;
    uint64_t cycles; // the sum of their costs, in which recursion counts each time
} wv_call_site;

typedef struct wv_report_options {
    wv_routine_id subtree; // count only this routine and what ran below it; or WV_NO_ROUTINE

    // A routine takes in its loops that have global labels, and a compiled sprite is one row.
    // Routines that never ran are left out.
    bool grouped;

    bool in_game_frames; // count calls, jumps and cycles only within whole game frames
    bool histograms;     // not for a subtree
} wv_report_options;

typedef struct wv_report {
    wv_cost total, waiting; // the sums of the routines' `self` and `waiting`

    // Those that have run, and the program's labelled code that has not; the most busy time first.
    const wv_routine *routines;
    size_t routine_count;

    const wv_tree_node *tree; // each node, then the nodes below it, the dearest first
    size_t tree_size;

    const wv_call_edge *edges; // in order of caller, then callee
    size_t edge_count;

    // The tree outgrew its memory. The routines' figures are whole, but the time before that stands
    // at depth 0, with no edges, and is in no subtree.
    bool tree_is_partial;

    // Calls that were ended because more were open than the address space has room for.
    uint64_t abandoned_calls;

    wv_cost delay; // the sum of the routines'

    const wv_call_site *sites; // in the order of the edges, then of address
    size_t site_count;
} wv_report;

// Accepts NULL.
WV_API void wv_report_destroy(wv_report *report);

// By its id or, failing that, the busiest that starts at that address. NULL if there is none.
WV_API const wv_routine *wv_report_find(const wv_report *report, wv_routine_id id);

#endif
