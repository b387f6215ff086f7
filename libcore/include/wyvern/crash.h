// Why a program has gone wrong, in a sentence or two for the user.
#ifndef WYVERN_CRASH_H
#define WYVERN_CRASH_H

#include <wyvern/symbols.h>
#include <wyvern/target.h>

typedef struct wv_explanation {
    char text[1024]; // with no capital or full stop of its own; it holds the user's names
} wv_explanation;

// Whether there is something to explain: the CPU has locked up, or a program on a machine with 32K
// has switched its ROM away for RAM that is not there.
WV_API bool wv_has_crashed(const wv_target *target);

// What can be told from the present state alone. `symbols` may be NULL.
WV_API wv_explanation wv_explain_crash(const wv_symbols *symbols, const wv_target *target);

#endif
