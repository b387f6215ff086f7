#ifndef WV_SUPPORT_ERROR_H
#define WV_SUPPORT_ERROR_H

#include "support/compiler.h"

#include <wyvern/status.h>

// Fills in `error`, if there is one, and returns `status`.
WV_PRINTF(4, 5)
wv_status wv_fail(wv_error *error, wv_status status, uint32_t line, const char *format, ...);

#endif
