// The picture. A frame is WV_FRAME_WIDTH x WV_FRAME_HEIGHT bytes, each a wv_colour: the 256x192
// picture with its border around it.
#ifndef WYVERN_VIDEO_H
#define WYVERN_VIDEO_H

#include <wyvern/machine.h>

enum {
    WV_FRAME_WIDTH = 320,
    WV_FRAME_HEIGHT = 240,
    WV_PICTURE_LEFT = 32,
    WV_PICTURE_TOP = 24,
    WV_PICTURE_WIDTH = 256,
    WV_PICTURE_HEIGHT = 192,
};

typedef enum wv_colour {
    WV_GREEN,
    WV_YELLOW,
    WV_BLUE,
    WV_RED,
    WV_BUFF,
    WV_CYAN,
    WV_MAGENTA,
    WV_ORANGE,
    WV_BLACK,
    WV_DARK_GREEN,
    WV_DARK_ORANGE,
    WV_BRIGHT_ORANGE,
    WV_ARTIFACT_BLUE, // these two appear only after wv_machine_set_artifacts
    WV_ARTIFACT_RED,
    WV_COLOUR_COUNT,
} wv_colour;

// The colour as 0xRRGGBB, much as a television shows it.
WV_API uint32_t wv_colour_rgb(wv_colour colour);

// The last whole field. The machine owns it, and it lasts until the machine next runs.
// A field ends with the picture, so the bottom border is the one that came before the picture.
WV_API const uint8_t *wv_machine_frame(const wv_machine *machine);

// Fills `frame` with what a screen shows now: this field as far as the beam, then the last one.
WV_API void wv_machine_partial_frame(wv_machine *machine, uint8_t *frame);

// Fills `frame` with what a screen would show if memory and the modes stayed as they are. After a
// stop, that has what the program drew last, which the beam may not have reached.
WV_API wv_status wv_machine_still_frame(wv_machine *machine, uint8_t *frame);

// An NTSC television turns fine stripes in the 256x192 buff mode into colour. Which stripes are
// blue depends on the phase in which the VDG powered up.
typedef enum wv_artifacts {
    WV_ARTIFACTS_OFF,
    WV_ARTIFACTS_BLUE_RED, // even pixels are blue
    WV_ARTIFACTS_RED_BLUE,
} wv_artifacts;

WV_API void wv_machine_set_artifacts(wv_machine *machine, wv_artifacts artifacts);

// Where a row of the picture came from.
typedef struct wv_row_source {
    uint16_t address; // in RAM, of its first byte
    uint8_t bytes;    // 16 or 32
    uint8_t mode;     // the VDG's lines as it ended: A/G, GM2-GM0 and CSS, as in bits 7-3 of $FF22
} wv_row_source;

// For picture row 0-191, when the beam last passed it.
WV_API wv_row_source wv_machine_row_source(wv_machine *machine, unsigned row);

// The tick of a line at which the VDG fetches byte `index` of a row of `bytes` bytes. A write shows
// on that line if its cycle ends before then.
WV_API unsigned wv_fetch_tick(unsigned bytes, unsigned index);

#endif
