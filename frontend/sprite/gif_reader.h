#ifndef FRONTEND_SPRITE_GIF_READER_H
#define FRONTEND_SPRITE_GIF_READER_H

#include "modules/modules.h"
#include "sprite/pictures.h"

// Adds each frame as a viewer shows it, over a clear background. If false, it has reported why.
bool decode_gif(const char *path, const file_contents *file, picture_list *list);

#ifndef MODULE_GIF_READER
#define decode_gif FROM_MODULE(gif_reader, decode_gif)
#endif

#endif
