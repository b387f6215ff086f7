// The parts of wyvern advise.
#ifndef FRONTEND_ADVISE_ADVISE_H
#define FRONTEND_ADVISE_ADVISE_H

#include <wyvern/advice.h>

// At most `top` of each sort, or for 0 all that matter.
void print_advice(const wv_advice *advice, uint32_t top, bool is_applied);
void print_advice_json(const wv_advice *advice);

// Writes the main source to `path`, and beside it the included files that it needs: all of them or
// none. Returns false if it has reported a failure.
bool write_new_sources(const wv_advice *advice, const char *path);

#endif
