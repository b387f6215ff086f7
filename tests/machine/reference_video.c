// The SAM's counter as a chain of stages that are clocked by falling edges, and the VDG as a beam.
#include "machine/reference.h"

#include <string.h>

static const unsigned x_divisors[8] = {1, 3, 1, 2, 1, 1, 1, 1};
static const unsigned y_divisors[8] = {12, 1, 3, 1, 2, 1, 1, 1};

enum { GROUND = 0 };

static bool falls(bool *input, bool level) {
    bool fell = *input && !level;
    *input = level;
    return fell;
}

static bool divided(unsigned divisor, unsigned count, bool undivided) {
    const bool outputs[13] = {
        [1] = undivided,
        [2] = count % 2 == 1,
        [3] = count % 3 == 2,
        [12] = count / 3 % 4 >= 2,
    };
    return outputs[divisor];
}

static void ripple(reference_video *v, unsigned x_divisor, unsigned y_divisor) {
    bool bit3 = v->low_bits >= 8;
    v->x_count += falls(&v->x_input, bit3);
    v->bit4 ^= falls(&v->bit4_input, divided(x_divisor, v->x_count, bit3));
    v->y_count += falls(&v->y_input, v->bit4);
    v->high_bits += falls(&v->high_input, divided(y_divisor, v->y_count, v->bit4));
}

static bool is_between(unsigned from, unsigned to, unsigned one, unsigned other) {
    return (from == one && to == other) || (from == other && to == one);
}

void reference_video_change_mode(reference_video *v, unsigned old_mode, unsigned new_mode) {
    unsigned old_x = x_divisors[old_mode];
    unsigned new_x = x_divisors[new_mode];
    unsigned old_y = y_divisors[old_mode];
    unsigned new_y = y_divisors[new_mode];
    if (is_between(old_y, new_y, 3, 12)) {
        ripple(v, old_x, GROUND);
    } else if (is_between(old_y, new_y, 2, 12)) {
        ripple(v, old_x, 1);
    }
    ripple(v, old_x, new_y);
    if (is_between(old_x, new_x, 2, 3)) {
        ripple(v, GROUND, new_y);
    }
    ripple(v, new_x, new_y);
}

static void clear_low_bits(reference_video *v, unsigned mode) {
    if (mode == 7) {
        return;
    }
    v->low_bits = 0;
    if (mode % 2 == 0) {
        v->x_input = v->bit4_input = v->bit4 = false;
    }
    ripple(v, x_divisors[mode], y_divisors[mode]);
}

static unsigned vdg_mode(const reference *r) {
    return r->sides[3].output & r->sides[3].direction;
}

static void fetch_and_sample(reference *r) {
    static const unsigned graphics_row_sizes[8] = {16, 16, 32, 16, 32, 16, 32, 32};
    reference_video *v = &r->video;
    unsigned mode = vdg_mode(r);
    if (r->tick == 184) {
        v->row_size = mode >= 0x80 ? graphics_row_sizes[mode >> 4 & 7] : 32;
    }
    unsigned width = 512 / v->row_size;
    unsigned first_fetch = v->row_size == 32 ? 184 : 200;
    unsigned n = (r->tick - first_fetch) / width;
    if (r->tick == first_fetch + n * width && n < (v->row_size == 32 ? 42 : 22)) {
        v->bytes[n] = *reference_ram(r, v->high_bits * 32 + v->bit4 * 16U + v->low_bits);
        if ((r->sam & 0x1000) != 0) {
            v->bytes[n] = wv_vdg_snow(r->line * WV_SNOW_STRIDE + n);
        }
        v->low_bits = (v->low_bits + 1) % 16;
        ripple(v, x_divisors[r->sam & 7], y_divisors[r->sam & 7]);
    }

    // What the VDG does in one tick, the CPU can first fail to influence in the next.
    n = (r->tick - 255) / width;
    if (r->tick == 239) {
        v->css[0] = (mode & 8) != 0;
    } else if (r->tick == 255 + n * width && n < v->row_size) {
        v->css[n + 1] = (mode & 8) != 0;
    }
}

static uint8_t picture_pixel(reference *r, unsigned row, unsigned x) {
    reference_video *v = &r->video;
    unsigned width = 256 / v->row_size;
    if (x % (width / 4) == 0) {
        v->pair_mode = vdg_mode(r) & 0xF0;
    }
    unsigned mode = v->pair_mode + (v->css[x / width] ? 8 : 0);
    return wv_vdg_patterns(&v->patterns, mode, row)
        ->pixels[v->bytes[x / width]][x % width * 8 / width];
}

void reference_video_tick(reference *r, bool fs_rises) {
    reference_video *v = &r->video;
    if (r->tick == 0) {
        clear_low_bits(v, r->sam & 7);
    }
    if (r->tick == 0 && r->line == 0) {
        memcpy(v->last_frame, v->frame, sizeof v->frame);
    }
    if (fs_rises) {
        v->low_bits = v->x_count = v->y_count = 0;
        v->bit4 = v->x_input = v->bit4_input = v->y_input = v->high_input = false;
        v->high_bits = (r->sam >> 3 & 0x7F) * 512 / 32;
    }

    unsigned row = r->line - (r->model == WV_COCO2 ? 70 : 120);
    if (row < 192 && r->tick >= 184) {
        fetch_and_sample(r);
    }
    unsigned y = r->line < 24 ? 216 + r->line : row + 24;
    unsigned x = (r->tick - 191) / 2;
    if (r->tick % 2 == 1 && x < 320 && y < 240) {
        unsigned mode = vdg_mode(r);
        uint8_t border = mode < 0x80 ? WV_BLACK : (mode & 8) != 0 ? WV_BUFF : WV_GREEN;
        v->frame[y][x] = row < 192 && x - 32 < 256 ? picture_pixel(r, row, x - 32) : border;
    }
}
