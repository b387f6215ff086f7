// Included first by each file whose code runs at every instruction or every call of the guest.
#ifndef WV_SUPPORT_SCALAR_OPTIONS_H
#define WV_SUPPORT_SCALAR_OPTIONS_H

// Words that lie side by side must each be stored and loaded alone, or the host stalls. As
// command-line flags, these would stop Clang's tools from reading a GCC build.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-slp-vectorize", "no-store-merging", "no-crossjumping")
#endif

#endif
