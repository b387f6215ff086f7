#include "clips/gif_writer.h"

#include "cli/messages.h"

#include <wyvern/video.h>

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = WV_PICTURE_WIDTH,
    HEIGHT = WV_PICTURE_HEIGHT,
    COLOUR_BITS = 4,
    SHORTEST_DELAY = 2, // browsers slow anything shorter down to 10
    LONGEST_DELAY = UINT16_MAX,
};

typedef struct pixels {
    uint8_t rows[HEIGHT][WIDTH];
} pixels;

struct gif_writer {
    GifFileType *file;
    const char *path;
    pixels written;
    pixels waiting; // until it is known how long it lasts
    uint64_t waiting_since;
    bool has_written, has_waiting, failed;
};

static int write_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    return (int)fwrite(bytes, 1, (size_t)size, file->UserData);
}

static void check(gif_writer *writer, int result) {
    writer->failed |= result == GIF_ERROR;
}

gif_writer *gif_open(const output_file *output) {
    gif_writer *writer = allocated(calloc(1, sizeof *writer));
    writer->path = output->path;
    writer->file = allocated(EGifOpen(output->stream, write_bytes, NULL));
    GifColorType colours[1 << COLOUR_BITS] = {0};
    for (unsigned i = 0; i < WV_COLOUR_COUNT; i++) {
        uint32_t rgb = wv_colour_rgb((wv_colour)i);
        colours[i] =
            (GifColorType){(GifByteType)(rgb >> 16), (GifByteType)(rgb >> 8), (GifByteType)rgb};
    }
    ColorMapObject palette = {1 << COLOUR_BITS, COLOUR_BITS, false, colours};
    EGifSetGifVersion(writer->file, true);
    check(writer, EGifPutScreenDesc(writer->file, WIDTH, HEIGHT, 8, 0, &palette));
    check(writer, EGifPutExtensionLeader(writer->file, APPLICATION_EXT_FUNC_CODE));
    check(writer, EGifPutExtensionBlock(writer->file, 11, "NETSCAPE2.0"));
    check(writer, EGifPutExtensionBlock(writer->file, 3, "\1\0\0")); // loop for ever
    check(writer, EGifPutExtensionTrailer(writer->file));
    return writer;
}

typedef struct box {
    int left, top, right, bottom;
} box;

// Around what has changed, and never empty.
static box changed_box(const gif_writer *writer) {
    box found = {WIDTH, HEIGHT, 0, 0};
    for (int y = 0; y < HEIGHT; y++) {
        const uint8_t *old = writer->written.rows[y];
        const uint8_t *new = writer->waiting.rows[y];
        if (memcmp(old, new, WIDTH) == 0) {
            continue;
        }
        found.top = y < found.top ? y : found.top;
        found.bottom = y + 1;
        for (int x = 0; x < found.left; x++) {
            found.left = old[x] != new[x] ? x : found.left;
        }
        for (int x = WIDTH; x > found.right; x--) {
            found.right = old[x - 1] != new[x - 1] ? x : found.right;
        }
    }
    return !writer->has_written ? (box){0, 0, WIDTH, HEIGHT}
           : found.bottom > 0   ? found
                                : (box){0, 0, 1, 1};
}

static void write_waiting(gif_writer *writer, uint64_t until) {
    uint64_t left = until - writer->waiting_since;
    do {
        uint64_t delay = left < LONGEST_DELAY ? left : LONGEST_DELAY;
        left -= delay;
        GraphicsControlBlock control = {DISPOSE_DO_NOT, false,
                                        delay > SHORTEST_DELAY ? (int)delay : SHORTEST_DELAY,
                                        NO_TRANSPARENT_COLOR};
        GifByteType bytes[4];
        check(writer, EGifPutExtension(writer->file, GRAPHICS_EXT_FUNC_CODE,
                                       (int)EGifGCBToExtension(&control, bytes), bytes));
        box area = changed_box(writer);
        int width = area.right - area.left;
        check(writer, EGifPutImageDesc(writer->file, area.left, area.top, width,
                                       area.bottom - area.top, false, NULL));
        for (int y = area.top; y < area.bottom; y++) {
            check(writer, EGifPutLine(writer->file, writer->waiting.rows[y] + area.left, width));
        }
        writer->written = writer->waiting;
        writer->has_written = true;
    } while (left > 0);
    writer->waiting_since = until;
}

void gif_add(gif_writer *writer, const uint8_t *frame, uint64_t time) {
    const uint8_t *corner = frame + WV_PICTURE_TOP * WV_FRAME_WIDTH + WV_PICTURE_LEFT;
    size_t y = 0;
    while (writer->has_waiting && y < HEIGHT &&
           memcmp(writer->waiting.rows[y], corner + y * WV_FRAME_WIDTH, WIDTH) == 0) {
        y++;
    }
    if (y == HEIGHT) {
        return;
    }
    // At 60 fields a second, a picture that would be too brief gives way to the next.
    if (writer->has_waiting && time >= writer->waiting_since + SHORTEST_DELAY) {
        write_waiting(writer, time);
    }
    for (; y < HEIGHT; y++) {
        memcpy(writer->waiting.rows[y], corner + y * WV_FRAME_WIDTH, WIDTH);
    }
    writer->has_waiting = true;
}

bool gif_close(gif_writer *writer, uint64_t time) {
    write_waiting(writer, time);
    check(writer, EGifCloseFile(writer->file, NULL));
    bool ok = !writer->failed || report("%s: cannot write the GIF", writer->path);
    free(writer);
    return ok;
}
