// Included first by each file that runs at every event.
#ifndef WV_PROFILE_SCALAR_OPTIONS_H
#define WV_PROFILE_SCALAR_OPTIONS_H

// A cost is two words. A host that loads them as one vector stalls if they were just stored apart.
// As a command-line flag, this would stop Clang's tools from reading a GCC build.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-slp-vectorize")
#endif

#endif
