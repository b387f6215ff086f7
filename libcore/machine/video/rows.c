// Nearly every row is plain, as are those that follow it, and is drawn in one go straight from RAM.
// Most are as they were when this frame was last drawn on, and are not drawn at all.
#include "machine/video/drawing.h"

enum { STRETCH = 8 }; // bytes

WV_INLINE void draw_stretch(uint8_t *line, const wv_patterns *patterns, const uint8_t *bytes,
                            size_t first, unsigned row_size) {
    uint8_t narrow[STRETCH * 8];
    uint8_t *pixels = row_size == WV_ROW_BYTES ? pixels_of(line, first, row_size) : narrow;
    WV_HOLD(patterns);
    WV_UNROLLED
    for (size_t i = 0; i < STRETCH; i++) {
        memcpy(pixels + i * 8, patterns->pixels[bytes[first + i]], 8);
    }
    if (row_size != WV_ROW_BYTES) {
        double_pixels(pixels_of(line, first, row_size), narrow, sizeof narrow);
    }
}

WV_INLINE void draw_row(uint8_t *line, const wv_patterns *patterns, const uint8_t *bytes,
                        unsigned row_size) {
    WV_UNROLLED
    for (size_t first = 0; first < row_size; first += STRETCH) {
        draw_stretch(line, patterns, bytes, first, row_size);
    }
}

// As one memcpy, it would be a string instruction that is slow to start.
WV_INLINE void copy_row_above(uint8_t *line) {
    WV_UNROLLED
    for (size_t x = WV_PICTURE_LEFT; x < PICTURE_RIGHT; x += 16) {
        memcpy(line + x, line + x - WV_FRAME_WIDTH, 16);
    }
}

WV_INLINE bool rows_are_equal(const uint8_t *a, const uint8_t *b, unsigned row_size) {
    uint64_t difference = 0;
    WV_UNROLLED
    for (size_t at = 0; at < row_size; at += 8) {
        uint64_t one, other;
        memcpy(&one, a + at, 8);
        memcpy(&other, b + at, 8);
        difference |= one ^ other;
    }
    return difference == 0;
}

// Each stretch is drawn in one colour set, and then one more from the split or up to it, which
// leaves the host no loop whose end it must guess.
WV_INLINE void draw_split_row(uint8_t *line, const wv_patterns *before, const wv_patterns *after,
                              const uint8_t *bytes, size_t split, unsigned row_size) {
    bool is_early = split < STRETCH;
    size_t boundary = is_early ? STRETCH : split;
    WV_UNROLLED
    for (size_t first = 0; first < row_size; first += STRETCH) {
        draw_stretch(line, first + STRETCH <= boundary ? before : after, bytes, first, row_size);
    }
    draw_stretch(line, is_early ? after : before, bytes,
                 boundary - STRETCH + (is_early ? split : 0), row_size);
}

WV_INLINE void paint_borders(uint8_t *line, unsigned left_mode, unsigned right_mode) {
    paint_border(line, 0, WV_PICTURE_LEFT, left_mode);
    paint_border(line, PICTURE_RIGHT, WV_FRAME_WIDTH, right_mode);
}

// Takes the SAM's counter over some rows, and notes where each comes from.
WV_INLINE wv_row_source *count_rows(wv_machine *m, unsigned count, unsigned row_size) {
    wv_video *video = &m->video;
    const wv_counter_mode counter_mode = wv_counter_modes[m->sam.video_mode];
    const uint16_t ram_mask = m->sam.ram_mask;
    const uint8_t mode = video->mode;
    wv_counter counter = video->counter;
    wv_row_source *sources = &video->sources[video->y - WV_PICTURE_TOP];
    for (size_t i = 0; i < count; i++) {
        sources[i] = (wv_row_source){counter.address & ram_mask, (uint8_t)row_size, mode};
        wv_counter_pass_row(&counter, &counter_mode, row_size);
    }
    wv_counter_end_rows(&counter, count, row_size);
    video->counter = counter;
    video->row_size = (uint8_t)row_size;
    return sources;
}

// `may_flip` is a constant, which spares most pictures all thought of CSS.
WV_INLINE void scan_plain_rows(wv_machine *m, unsigned count, unsigned row_size, bool may_flip) {
    wv_video *video = &m->video;
    wv_row_source *sources = count_rows(m, count, row_size);
    const unsigned first_y = video->y;
    const bool is_snow = m->sam.rate == WV_RATE_FAST;
    unsigned mode = video->mode ^ (may_flip ? video->css_flip_count % 2 * WV_VDG_CSS : 0);
    const bool is_graphics = (mode & WV_VDG_GRAPHICS) != 0;
    const wv_patterns *patterns = patterns_for(m, mode, first_y);
    uint16_t *flips = &video->css_flips[first_y - WV_PICTURE_TOP];
    wv_line_memo *memo = memo_of(m, first_y);
    uint8_t *line = line_of(m, first_y);
    for (unsigned i = 0; i < count; i++, memo++, line += WV_FRAME_WIDTH) {
        const uint8_t *bytes = WV_UNLIKELY(is_snow) ? snow_at(m, video->line + i, 0)
                                                    : &m->memory.ram[sources[i].address];
        if (may_flip) {
            sources[i].mode = (uint8_t)(flips[i] != 0 ? mode ^ WV_VDG_CSS : mode);
        }
        if (may_flip && flips[i] != 0) {
            // The split moves from field to field, so such a row is not remembered.
            const wv_patterns *before = is_graphics ? patterns : patterns_for(m, mode, first_y + i);
            paint_borders(line, mode, mode ^ WV_VDG_CSS);
            mode ^= WV_VDG_CSS;
            patterns = patterns_for(m, mode, first_y + i);
            draw_split_row(line, before, patterns, bytes, drawn_by(flips[i], row_size), row_size);
            memo->style = flips[i] = 0;
            video->css_flip_count--;
            continue;
        }
        if (WV_UNLIKELY(memo->style != (STYLE_ROW | mode))) {
            memo->style = STYLE_ROW | mode;
            paint_borders(line, mode, mode);
        } else if (rows_are_equal(memo->bytes, bytes, row_size)) {
            continue;
        }
        memcpy(memo->bytes, bytes, row_size);
        if (!is_graphics) {
            draw_row(line, patterns_for(m, mode, first_y + i), bytes, row_size);
        } else if (!may_flip && !is_snow && i > 0 && sources[i].address == sources[i - 1].address) {
            copy_row_above(line);
        } else {
            draw_row(line, patterns, bytes, row_size);
        }
    }
}

static WV_NOINLINE void scan_flipping_rows(wv_machine *m, unsigned count) {
    if (wv_vdg_row_bytes(m->video.mode) == WV_ROW_BYTES) {
        scan_plain_rows(m, count, WV_ROW_BYTES, true);
    } else {
        scan_plain_rows(m, count, WV_ROW_BYTES / 2, true);
    }
}

void wv_video_scan_plain_rows(wv_machine *m, unsigned count) {
    if (m->video.css_flip_count != 0) {
        scan_flipping_rows(m, count);
    } else if (wv_vdg_row_bytes(m->video.mode) == WV_ROW_BYTES) {
        scan_plain_rows(m, count, WV_ROW_BYTES, false);
    } else {
        scan_plain_rows(m, count, WV_ROW_BYTES / 2, false);
    }
}
