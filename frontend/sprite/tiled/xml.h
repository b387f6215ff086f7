// The parts of reading Tiled's files that need Expat or zlib.
#ifndef FRONTEND_SPRITE_TILED_XML_H
#define FRONTEND_SPRITE_TILED_XML_H

#include "modules/modules.h"
#include "sprite/documents.h"

// A .tmx or .tsx file, in the shape of its JSON form. The caller releases it. If NULL, it has
// reported why.
json_t *parse_tiled_xml(const char *path, const file_contents *file);

// Whether zlib or gzip data comes to exactly `size` bytes, which it then puts at `to`.
bool inflate_exactly(const uint8_t *from, size_t from_size, uint8_t *to, size_t size);

#ifndef MODULE_TILED
#define parse_tiled_xml FROM_MODULE(tiled, parse_tiled_xml)
#define inflate_exactly FROM_MODULE(tiled, inflate_exactly)
#endif

#endif
