// Included first by the files that run at every event of the meter.
#ifndef WV_SUPPORT_SCALAR_OPTIONS_H
#define WV_SUPPORT_SCALAR_OPTIONS_H

// A host stalls if it loads as one vector what was just stored apart, such as cycles and ticks.
// As a command-line flag, this would stop Clang's tools from reading a GCC build.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-slp-vectorize")
#endif

#endif
