// The cells of one of Tiled's layers, in any of its encodings but Zstandard.
#ifndef FRONTEND_SPRITE_TILED_CELLS_H
#define FRONTEND_SPRITE_TILED_CELLS_H

#include "sprite/documents.h"

// `place` starts a message. If false, it has reported
// why.
bool decode_cells(const char *place, const json_t *layer, uint32_t *cells, size_t count);

#endif
