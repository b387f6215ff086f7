// The version of these headers. Every other header includes this one.
//
//     #if WV_VERSION >= WV_VERSION_OF(0, 2, 0)
#ifndef WYVERN_VERSION_H
#define WYVERN_VERSION_H

#define WV_VERSION_MAJOR  0
#define WV_VERSION_MINOR  2
#define WV_VERSION_PATCH  0
#define WV_VERSION_STRING "0.2.0"

#define WV_VERSION_OF(major, minor, patch) ((major)*10000 + (minor)*100 + (patch))
#define WV_VERSION                         WV_VERSION_OF(WV_VERSION_MAJOR, WV_VERSION_MINOR, WV_VERSION_PATCH)

// The same as a constant, for a debugger or a binding that cannot see macros.
enum { WV_HEADERS_VERSION = WV_VERSION };

#endif
