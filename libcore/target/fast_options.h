// Included first by each build of the fast CPU.
#ifndef WV_TARGET_FAST_OPTIONS_H
#define WV_TARGET_FAST_OPTIONS_H

// These passes merge the handlers' jumps, or move values between them, at a loss. As command-line
// flags they would stop Clang's tools from reading a GCC build.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-gcse", "no-crossjumping", "no-tree-slp-vectorize")
#endif

#endif
