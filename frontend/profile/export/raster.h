// Raster bars: which routine ran on which scan line of one field, beside that field's picture.
#ifndef FRONTEND_PROFILE_EXPORT_RASTER_H
#define FRONTEND_PROFILE_EXPORT_RASTER_H

#include "profile/findings.h"

// It starts as {0}, and its owner frees `spans`.
typedef struct raster_field {
    wv_time_span *spans;
    size_t span_count;
    uint8_t frame[WV_FRAME_WIDTH * WV_FRAME_HEIGHT];
} raster_field;

// Call it whenever the machine stops. It keeps the field that the settings name or else the
// busiest, and a part of a field only for want of a whole one.
void keep_raster_field(raster_field *kept, const findings *found);

// Returns false, having reported why, if that field never ran or could not be drawn.
bool write_raster(FILE *stream, const char *path, const raster_field *kept, const findings *found);

#endif
