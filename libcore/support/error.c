#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>

const char *wv_status_text(wv_status status) {
    switch (status) {
    case WV_OK:
        return "no error";
    case WV_ERROR_MEMORY:
        return "out of memory";
    case WV_ERROR_ARGUMENT:
        return "invalid argument";
    case WV_ERROR_INPUT:
        return "malformed input";
    case WV_ERROR_LIMIT:
        return "past a limit";
    }
    return "unknown status";
}

wv_status wv_fail(wv_error *error, wv_status status, uint32_t line, const char *format, ...) {
    if (error != NULL) {
        va_list arguments;
        va_start(arguments, format);
        error->line = line;
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}
