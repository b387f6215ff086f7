// A profile's figures at one moment: routines, the call tree, and who calls whom.
#ifndef WYVERN_PROFILE_REPORT_H
#define WYVERN_PROFILE_REPORT_H

#include <wyvern/status.h>

// A routine's first address, or one of the values below. It is the same in every report.
typedef uint32_t wv_routine_id;

enum {
    WV_MAX_RANGES = 256,

    WV_ROUTINE_IRQ = 0x10000, // entry to the interrupt, and the JMP in its RAM vector
    WV_ROUTINE_FIRQ,
    WV_ROUTINE_NMI,
    WV_ROUTINE_WAIT,                                  // time in SYNC and CWAI
    WV_ROUTINE_RANGE,                                 // named range n is WV_ROUTINE_RANGE + n
    WV_NO_ROUTINE = WV_ROUTINE_RANGE + WV_MAX_RANGES, // above every id
};

// Cycles at any SAM rate, and the time that they took.
typedef struct wv_cost {
    uint64_t cycles, ticks;
} wv_cost;

typedef struct wv_figures {
    uint64_t calls; // by JSR, BSR, LBSR, SWI or an interrupt
    uint64_t jumps; // other arrivals at its first address from another routine

    // Inclusive cost counts recursion once, and leaves out interrupts and time in SYNC and CWAI.
    wv_cost self, inclusive;

    // The part of each that was spent polling or in an idle routine; all of WV_ROUTINE_WAIT.
    wv_cost waiting, inclusive_waiting;

    // Inclusive cycles of one call, if there were any. A call that is still open can raise `max`,
    // and gives the other two only if none has ended.
    uint64_t min, max;
    double mean;
    uint64_t ended; // calls
} wv_figures;

typedef struct wv_routine {
    wv_routine_id id;
    const char *name;     // the user's text; names that share the address are joined by "/"
    const char *constant; // for a routine named $XXXX, a constant with that value, or NULL
    uint16_t first, last; // `last` ends the code that is known to be its own
    bool is_system;       // it is in the built-in boot ROM
    wv_figures figures;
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
} wv_report;

// Accepts NULL.
WV_API void wv_report_destroy(wv_report *report);

// NULL if the report has no such routine.
WV_API const wv_routine *wv_report_find(const wv_report *report, wv_routine_id id);

#endif
