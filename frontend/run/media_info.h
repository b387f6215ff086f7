// What `wyvern info` shows of a disk or tape. A function that returns false has reported why.
#ifndef FRONTEND_RUN_MEDIA_INFO_H
#define FRONTEND_RUN_MEDIA_INFO_H

#include "session/content.h"

// Lists every file, and fails if one is damaged.
bool print_directory(const char *path, const wv_media *media);

// Says what would be started, and leaves its machine code, if there is any, in `file`.
bool print_choice(content *file, const char *name);

#endif
