// A plain Dragon or CoCo, with nothing lazy about it: every chip is stepped on every tick of the
// crystal, and every pixel is drawn as the beam shows it. No key is down and nothing is plugged in.
#ifndef TESTS_MACHINE_REFERENCE_H
#define TESTS_MACHINE_REFERENCE_H

#include "machine/video/vdg.h"

typedef struct reference_side {
    uint8_t output, direction, control;
    bool c1, flag;
    unsigned ticks_since_flag;
} reference_side;

typedef struct reference_video {
    // The SAM's counter.
    unsigned low_bits, x_count, y_count, high_bits;
    bool bit4, x_input, bit4_input, y_input, high_input;

    // The VDG.
    unsigned row_size, pair_mode;
    uint8_t bytes[42];
    bool css[33];
    uint8_t frame[WV_FRAME_HEIGHT][WV_FRAME_WIDTH], last_frame[WV_FRAME_HEIGHT][WV_FRAME_WIDTH];
    wv_pattern_cache patterns;
} reference_video;

typedef struct reference {
    wv_model model;
    wv_cpu *cpu;
    uint64_t ticks;
    unsigned line, tick;
    unsigned sam, fast_run;
    reference_side sides[4];
    uint8_t acia[4];
    reference_video video;
    uint8_t rom[WV_ROM_SIZE], ram[0x10000];
} reference;

reference *reference_create(wv_model model, const uint8_t *rom, const uint8_t *ram);
void reference_destroy(reference *r);

// What is in the RAM that an address selects, once the SAM has chosen a page.
uint8_t *reference_ram(reference *r, unsigned address);

// In reference_video.c.
void reference_video_tick(reference *r, bool fs_rises);
void reference_video_change_mode(reference_video *video, unsigned old_mode, unsigned new_mode);

#endif
