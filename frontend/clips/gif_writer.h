// The machine's picture as a GIF, still or moving, written as it comes.
#ifndef FRONTEND_CLIPS_GIF_WRITER_H
#define FRONTEND_CLIPS_GIF_WRITER_H

#include "cli/files.h"
#include "modules/modules.h"

typedef struct gif_writer gif_writer;

// Into an open output, which the caller commits after gif_close.
gif_writer *gif_open(const output_file *output);

// Shows the 256x192 picture of a frame from `time` on, in hundredths of a second from the first.
void gif_add(gif_writer *writer, const uint8_t *frame, uint64_t time);

// The last picture lasts until `time`. Returns false after a report.
bool gif_close(gif_writer *writer, uint64_t time);

#ifndef MODULE_GIF_WRITER
#define gif_open  FROM_MODULE(gif_writer, gif_open)
#define gif_add   FROM_MODULE(gif_writer, gif_add)
#define gif_close FROM_MODULE(gif_writer, gif_close)
#endif

#endif
