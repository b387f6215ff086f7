// A growing run of bytes: text, binary output, or an array of structs. It starts as {0}, and its
// owner frees `data`. A failed allocation is remembered, so a writer need check only at the end.
#ifndef WV_SUPPORT_BUFFER_H
#define WV_SUPPORT_BUFFER_H

#include "support/compiler.h"

#include <wyvern/status.h>

typedef struct wv_buffer {
    void *data; // once there is any, a NUL follows the contents
    size_t size, capacity;
    bool failed;
} wv_buffer;

// Adds `size` zero bytes and returns them, or NULL if memory ran out. Earlier contents may move.
void *wv_buffer_extend(wv_buffer *buffer, size_t size);

void wv_buffer_append(wv_buffer *buffer, const void *bytes, size_t size);
WV_PRINTF(2, 3) void wv_buffer_print(wv_buffer *buffer, const char *format, ...);

#endif
