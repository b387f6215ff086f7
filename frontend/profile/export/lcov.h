// Line and branch coverage, for genhtml and for editors.
#ifndef FRONTEND_PROFILE_EXPORT_LCOV_H
#define FRONTEND_PROFILE_EXPORT_LCOV_H

#include "session/session.h"

#include <wyvern/profile.h>

// Returns false, having reported why, if no line of the program is in a file that can be found.
bool write_lcov(FILE *stream, const session *run, const wv_profile *profile);

#endif
