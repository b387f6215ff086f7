// The beam. It lags behind the CPU, and catches up whenever the lag could be seen: on a change of
// mode, before a write to memory that it should have fetched already, and when a frame is wanted.
#ifndef WV_MACHINE_VIDEO_VIDEO_H
#define WV_MACHINE_VIDEO_VIDEO_H

#include "machine/video/counter.h"
#include "machine/video/vdg.h"

enum {
    WV_FRAME_SIZE = WV_FRAME_WIDTH * WV_FRAME_HEIGHT,
    WV_ROW_BYTES = 32,
    WV_SPARE_FETCHES = 32, // room for those that the VDG makes past the end of a row
};

typedef struct wv_video {
    // How far it has got.
    uint64_t line_start, field_end;
    unsigned line, tick;
    unsigned y; // in the frame; WV_FRAME_HEIGHT or more for a line that is out of sight

    uint8_t mode;
    wv_counter counter;

    // A change of CSS in a plain row need not wake the beam. `mode` has it at once, and the row has
    // its tick until it is drawn.
    uint16_t css_flips[WV_PICTURE_HEIGHT];
    unsigned css_flip_count;

    // The picture row in progress.
    uint8_t row_size;
    uint32_t row_css; // the colour set that each byte was drawn in
    uint8_t row_bytes[WV_ROW_BYTES + WV_SPARE_FETCHES];

    wv_artifacts artifacts;
    unsigned drawing; // which of the frames; the other is the last whole field
    wv_row_source sources[WV_PICTURE_HEIGHT];
} wv_video;

// What a line of a frame was last drawn from, so that it need not be drawn from the same again.
typedef struct wv_line_memo {
    uint8_t bytes[WV_ROW_BYTES];
    uint64_t style; // 0 if nothing is known
} wv_line_memo;

// What the beam draws on, and with.
typedef struct wv_screen {
    uint8_t frames[2][WV_FRAME_SIZE];
    wv_line_memo memos[2][WV_FRAME_HEIGHT];
    uint8_t snow[WV_SNOW_SIZE];
    wv_pattern_cache patterns;
} wv_screen;

void wv_video_init(wv_machine *m);

// Puts the beam where the clock says, without drawing anything on the way.
void wv_video_resume(wv_machine *m);

void wv_video_catch_up(wv_machine *m);

// Catches up, and clears the scraps that depend on when it last did so.
void wv_video_settle(wv_machine *m);

// For wv_video_finish_lines, when the beam is a line or more behind.
void wv_video_pass_lines(wv_machine *m);

void wv_video_set_mode(wv_machine *m, uint8_t mode);

// After wv_video_finish_lines: whether writes that are over within `ticks` leave alone all that the
// beam will then have fetched.
bool wv_video_row_can_wait(const wv_machine *m, uint32_t ram_address, unsigned size,
                           unsigned ticks);

// The first pixel of a frame's line that the beam has not begun.
unsigned wv_beam_x(unsigned tick);

// In watch.c: which writes the beam could notice.
void wv_video_before_write(wv_machine *m, uint32_t ram_address);
void wv_video_plan_watch(wv_machine *m);

// Whether some watched bytes may be written, one in each of the next cycles, with no more ado.
bool wv_video_lets_by(wv_machine *m, uint32_t ram_address, unsigned size);

// In artifacts.c.
void wv_add_artifacts(uint8_t *pixels, wv_artifacts artifacts);

#endif
