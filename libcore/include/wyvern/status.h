// How libcore reports failure. It never exits, prints or opens a file.
#ifndef WYVERN_STATUS_H
#define WYVERN_STATUS_H

#include <wyvern/version.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define WV_LINKAGE extern "C"
#else
#define WV_LINKAGE extern
#endif

// Marks a public function.
#ifdef __GNUC__
#define WV_API WV_LINKAGE __attribute__((visibility("default")))
#else
#define WV_API WV_LINKAGE
#endif

typedef enum wv_status {
    WV_OK,
    WV_ERROR_MEMORY,   // an allocation failed
    WV_ERROR_ARGUMENT, // the caller passed a value that the function's contract rules out
    WV_ERROR_INPUT,    // the data is malformed
    WV_ERROR_LIMIT,    // the data is past a documented limit
} wv_status;

// The cause of a failure, in words for a user. A function that takes one fills it in only when it
// fails, and accepts NULL.
typedef struct wv_error {
    uint32_t line;     // counted from 1 in a text input; 0 if no line is to blame
    char message[240]; // the caller adds the file's name
} wv_error;

// A static description of a status.
WV_API const char *wv_status_text(wv_status status);

#endif
