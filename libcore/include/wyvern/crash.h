// Why a program has gone wrong, in a sentence or two for the user.
#ifndef WYVERN_CRASH_H
#define WYVERN_CRASH_H

#include <wyvern/symbols.h>
#include <wyvern/target.h>

struct wv_debugger;

typedef struct wv_explanation {
    char text[1024]; // with no capital or full stop of its own; it holds the user's names
} wv_explanation;

// Whether there is something to explain: the CPU has locked up or is running through blank RAM, or
// a program on a machine with 32K has switched its ROM away for RAM that is not there.
WV_API bool wv_has_crashed(const wv_target *target);

// What can be told from the present state alone. `symbols` may be NULL.
WV_API wv_explanation wv_explain_crash(const wv_symbols *symbols, const wv_target *target);

// The same, but it replays the recent past to find the first cause, such as the store that
// overwrote a return address. The target ends as it was. See <wyvern/debugger.h>.
WV_API wv_explanation wv_debugger_explain_crash(struct wv_debugger *debugger);

// Goes back to just before the instruction that it blames. False, and nothing moves, if there is
// none within the past.
WV_API bool wv_debugger_run_back_to_cause(struct wv_debugger *debugger);

#endif
