#include "support/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *wv_buffer_extend(wv_buffer *buffer, size_t size) {
    if (buffer->failed || size > SIZE_MAX / 4 - buffer->size) {
        buffer->failed = true;
        return NULL;
    }
    size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        size_t capacity = needed + needed / 2 + 64;
        void *data = realloc(buffer->data, capacity);
        if (data == NULL) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    char *added = (char *)buffer->data + buffer->size;
    memset(added, 0, size + 1);
    buffer->size += size;
    return added;
}

void wv_buffer_append(wv_buffer *buffer, const void *bytes, size_t size) {
    void *added = wv_buffer_extend(buffer, size);
    if (added != NULL && size > 0) {
        memcpy(added, bytes, size);
    }
}

void wv_buffer_print(wv_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *added = wv_buffer_extend(buffer, length);
    if (added != NULL) {
        va_start(arguments, format);
        vsnprintf(added, length + 1, format, arguments);
        va_end(arguments);
    }
}
