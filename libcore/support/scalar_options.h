// Included first by each file whose code runs at every instruction or every call of the guest.
#ifndef WV_SUPPORT_SCALAR_OPTIONS_H
#define WV_SUPPORT_SCALAR_OPTIONS_H

// A host stalls if it loads as one vector what was just stored apart, and predicts a jump worse if
// two paths share it. As command-line flags, these would stop Clang's tools from reading a GCC
// build.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-slp-vectorize", "no-crossjumping")
#endif

#endif
