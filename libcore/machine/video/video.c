// Pixels are drawn ahead of the beam: a byte as the VDG samples its colour set, which is one byte
// early, and each stretch of border as it begins. A change of mode then repaints what the beam has
// not shown yet. So catching up only ever deals in whole bytes.
#include "machine/video/drawing.h"

#include <string.h>

unsigned wv_fetch_tick(unsigned bytes, unsigned index) {
    return BLANKING_END_TICK + (index + 1) * ticks_per_byte(bytes == 16 ? 16 : 32);
}

// The VDG goes on fetching into the border, and the SAM counts those fetches too.
WV_INLINE unsigned fetched_by(unsigned tick, unsigned row_size) {
    if (tick < FIRST_FETCH_TICK) {
        return 0;
    }
    return smaller((tick - BLANKING_END_TICK) / ticks_per_byte(row_size), row_size == 32 ? 42 : 22);
}

unsigned wv_beam_x(unsigned tick) {
    return tick < FRAME_LEFT_TICK
               ? 0
               : smaller((tick - FRAME_LEFT_TICK + 1) / WV_TICKS_PER_PIXEL, WV_FRAME_WIDTH);
}

WV_INLINE unsigned frame_y(const wv_machine *m) {
    unsigned line = m->video.line;
    if (line < WV_FRAME_HEIGHT - PICTURE_BOTTOM) {
        return PICTURE_BOTTOM + line;
    }
    return line + WV_PICTURE_TOP - m->timing->info.first_picture_line;
}

WV_INLINE bool passes(unsigned from, unsigned to, unsigned tick) {
    return from < tick && to >= tick;
}

WV_INLINE void fetch(wv_machine *m, unsigned fetched, unsigned wanted) {
    wv_video *video = &m->video;
    const wv_counter_mode *mode = &wv_counter_modes[m->sam.video_mode];
    wv_counter counter = video->counter;
    while (fetched < wanted) {
        const uint8_t *bytes = m->sam.rate == WV_RATE_FAST
                                   ? snow_at(m, video->line, fetched)
                                   : &m->memory.ram[counter.address & m->sam.ram_mask];
        memcpy(&video->row_bytes[fetched], bytes, WV_FETCH_SLACK);
        fetched += wv_counter_advance(&counter, mode, wanted - fetched);
    }
    video->counter = counter;
}

WV_INLINE void draw_byte(uint8_t *pixels, const uint8_t *pattern, unsigned row_size) {
    if (row_size == WV_ROW_BYTES) {
        memcpy(pixels, pattern, 8);
    } else {
        double_pixels(pixels, pattern, 8);
    }
}

WV_INLINE void scan_bytes(wv_machine *m, unsigned y, unsigned from, unsigned to,
                          unsigned row_size) {
    wv_video *video = &m->video;
    fetch(m, fetched_by(from, row_size), fetched_by(to, row_size));
    size_t first = drawn_by(from, row_size);
    size_t end = drawn_by(to, row_size);
    if (first < end) {
        uint8_t *line = frame_line(m, y);
        const wv_patterns *patterns = patterns_for(m, video->mode, y);
        for (size_t i = first; i < end; i++) {
            draw_byte(pixels_of(line, i, row_size), patterns->pixels[video->row_bytes[i]],
                      row_size);
        }
        uint32_t from_first = UINT32_MAX << first;
        video->row_css = (video->mode & WV_VDG_CSS) != 0 ? video->row_css | from_first
                                                         : video->row_css & ~from_first;
    }
}

WV_INLINE void scan_picture_line(wv_machine *m, unsigned y, unsigned from, unsigned to) {
    wv_video *video = &m->video;
    uint8_t *pixels = frame_line(m, y);
    if (passes(from, to, FIRST_FETCH_TICK)) {
        video->row_size = (uint8_t)wv_vdg_row_bytes(video->mode);
        wv_row_source *source = &video->sources[y - WV_PICTURE_TOP];
        source->address = video->counter.address & m->sam.ram_mask;
        source->bytes = video->row_size;
    }
    if (passes(from, to, FRAME_LEFT_TICK)) {
        paint_border(pixels, 0, WV_PICTURE_LEFT, video->mode);
    }
    if (video->row_size == 32) {
        scan_bytes(m, y, from, to, 32);
    } else {
        scan_bytes(m, y, from, to, 16);
    }
    if (passes(from, to, RIGHT_BORDER_TICK)) {
        paint_border(pixels, PICTURE_RIGHT, WV_FRAME_WIDTH, video->mode);
        video->sources[y - WV_PICTURE_TOP].mode = video->mode;
    }
}

WV_INLINE void paint_border_line(wv_machine *m, unsigned y) {
    uint32_t style = STYLE_BORDER | wv_vdg_border(m->video.mode);
    if (memo_of(m, y)->style != style) {
        paint_border(frame_line(m, y), 0, WV_FRAME_WIDTH, m->video.mode);
        memo_of(m, y)->style = style;
    }
}

// Moves the beam along the present line.
WV_INLINE void scan(wv_machine *m, unsigned y, unsigned from, unsigned to) {
    if (is_picture(y)) {
        scan_picture_line(m, y, from, to);
    } else if (y < WV_FRAME_HEIGHT && passes(from, to, FRAME_LEFT_TICK)) {
        paint_border_line(m, y);
    }
}

static WV_NOINLINE void scan_to(wv_machine *m, unsigned tick) {
    scan(m, m->video.y, m->video.tick, tick);
    m->video.tick = tick;
}

// Whether the present line is a picture row, not yet begun, that is one aligned block of bytes.
WV_INLINE bool is_plain_row(const wv_machine *m) {
    const wv_video *video = &m->video;
    return is_picture(video->y) && video->tick < FIRST_FETCH_TICK &&
           wv_counter_is_at_row(&video->counter, &wv_counter_modes[m->sam.video_mode],
                                wv_vdg_row_bytes(video->mode));
}

bool wv_video_row_can_wait(const wv_machine *m, uint32_t ram_address, unsigned size,
                           unsigned ticks) {
    const wv_video *video = &m->video;
    unsigned row_size = wv_vdg_row_bytes(video->mode);
    uint32_t start = video->counter.address & m->sam.ram_mask;
    unsigned tick = (unsigned)(m->clock.ticks - video->line_start) + ticks;
    bool misses = ram_address + size <= start || ram_address >= start + row_size;
    unsigned first = ram_address > start ? ram_address - start : 0;
    return tick < WV_TICKS_PER_LINE + FIRST_FETCH_TICK &&
           (!is_picture(video->y) ||
            (is_plain_row(m) && (misses || tick < wv_fetch_tick(row_size, first))));
}

static WV_NOINLINE void decorate_row(wv_machine *m, unsigned y) {
    enum { HIGH_RESOLUTION_BUFF = WV_VDG_GRAPHICS | WV_VDG_GM | WV_VDG_CSS };
    wv_video *video = &m->video;
    unsigned row = y - WV_PICTURE_TOP;
    if (video->artifacts != WV_ARTIFACTS_OFF && video->sources[row].mode == HIGH_RESOLUTION_BUFF) {
        wv_add_artifacts(frame_line(m, y) + WV_PICTURE_LEFT, video->artifacts);
    }
    if (m->devices.has_overlay) {
        wv_devices_overlay(&m->devices, row, video->line_start + WV_TICKS_PER_LINE,
                           frame_line(m, y) + WV_PICTURE_LEFT);
    }
}

// Each of the three takes the beam over one line or more, but not over more than `most`, and says
// how many.

WV_INLINE unsigned pass_picture_lines(wv_machine *m, unsigned most) {
    wv_video *video = &m->video;
    bool is_decorated = video->artifacts != WV_ARTIFACTS_OFF || m->devices.has_overlay;
    unsigned count = is_decorated ? 1 : smaller(most, PICTURE_BOTTOM - video->y);
    if (!is_plain_row(m)) {
        scan_to(m, WV_TICKS_PER_LINE);
        wv_counter_end_line(&video->counter, &wv_counter_modes[m->sam.video_mode]);
        count = 1;
    } else {
        wv_video_scan_plain_rows(m, count);
    }
    if (WV_UNLIKELY(is_decorated)) {
        decorate_row(m, video->y);
    }
    return count;
}

WV_INLINE unsigned pass_border_lines(wv_machine *m, unsigned most) {
    unsigned y = m->video.y;
    unsigned count = smaller(most, (y < WV_PICTURE_TOP ? WV_PICTURE_TOP : WV_FRAME_HEIGHT) - y);
    for (unsigned i = m->video.tick < FRAME_LEFT_TICK ? 0 : 1; i < count; i++) {
        paint_border_line(m, y + i);
    }
    return count;
}

// FS rises among these, and the SAM starts its count again.
WV_INLINE unsigned pass_unseen_lines(wv_machine *m, unsigned most) {
    unsigned line = m->video.line;
    unsigned count = smaller(most, m->timing->info.first_picture_line - WV_PICTURE_TOP - line);
    if (passes(line, line + count, m->timing->fs_rise_line)) {
        m->video.counter = (wv_counter){.address = m->sam.display_offset};
    }
    return count;
}

WV_NOINLINE void wv_video_pass_lines(wv_machine *m) {
    wv_video *video = &m->video;
    do {
        uint64_t lag = wv_earlier(m->clock.ticks - video->line_start, UINT32_MAX);
        unsigned most = (uint32_t)lag / WV_TICKS_PER_LINE;
        unsigned count = is_picture(video->y)         ? pass_picture_lines(m, most)
                         : video->y < WV_FRAME_HEIGHT ? pass_border_lines(m, most)
                                                      : pass_unseen_lines(m, most);
        video->line_start += (uint64_t)count * WV_TICKS_PER_LINE;
        video->line += count;
        video->tick = 0;
        if (video->line_start == video->field_end) {
            video->field_end += m->timing->info.ticks_per_field;
            video->line = 0;
            video->drawing ^= 1;
        }
        video->y = frame_y(m);
    } while (m->clock.ticks - video->line_start >= WV_TICKS_PER_LINE);
}

// The beam is on the present line already.
WV_INLINE void catch_up_in_line(wv_machine *m) {
    wv_video *video = &m->video;
    if (video->css_flip_count != 0) {
        uint16_t *flip = &video->css_flips[video->y - WV_PICTURE_TOP];
        video->mode ^= WV_VDG_CSS;
        scan_to(m, *flip);
        video->mode ^= WV_VDG_CSS;
        video->css_flip_count = *flip = 0;
    }
    scan_to(m, (unsigned)(m->clock.ticks - video->line_start));
}

void wv_video_catch_up(wv_machine *m) {
    wv_video_finish_lines(m);
    catch_up_in_line(m);
}

void wv_video_settle(wv_machine *m) {
    wv_video *video = &m->video;
    wv_video_catch_up(m);
    unsigned tick = is_picture(video->y) ? video->tick : 0;
    unsigned fetched = fetched_by(tick, video->row_size);
    memset(&video->row_bytes[fetched], 0, sizeof video->row_bytes - fetched);
    video->row_css &= (uint32_t)(((uint64_t)1 << drawn_by(tick, video->row_size)) - 1);
}

void wv_video_init(wv_machine *m) {
    for (uint32_t i = 0; i < sizeof m->screen.snow; i++) {
        m->screen.snow[i] = wv_vdg_snow(i);
    }
    m->video.row_size = WV_ROW_BYTES;
    for (size_t row = 0; row < WV_PICTURE_HEIGHT; row++) {
        m->video.sources[row].bytes = WV_ROW_BYTES;
    }
    wv_video_resume(m);
}

void wv_video_resume(wv_machine *m) {
    wv_beam beam = wv_machine_beam(m);
    memset(m->screen.memos, 0, sizeof m->screen.memos);
    m->video.line = beam.line;
    m->video.tick = beam.tick;
    memset(m->video.css_flips, 0, sizeof m->video.css_flips);
    m->video.css_flip_count = 0;
    m->video.y = frame_y(m);
    m->video.line_start = m->clock.ticks - beam.tick;
    m->video.field_end = (beam.field + 1) * m->timing->info.ticks_per_field;
}

// The bytes drawn ahead keep the colour set that was sampled for them.
WV_INLINE void repaint_bytes(wv_machine *m, unsigned y, unsigned x, unsigned row_size) {
    const wv_video *video = &m->video;
    unsigned width = WV_PICTURE_WIDTH / row_size, end = drawn_by(video->tick, row_size);
    uint8_t *line = frame_line(m, y);

    // The VDG shifts two bits out at a time, and finishes the pair that it has begun.
    unsigned pair = width / 4;
    x = (x + pair - 1) / pair * pair;
    for (unsigned i = x / width, kept = x % width; i < end; i++, kept = 0) {
        unsigned mode =
            (video->mode & ~(unsigned)WV_VDG_CSS) | (video->row_css >> i & 1) * WV_VDG_CSS;
        uint8_t *pixels = pixels_of(line, i, row_size), shown[16];
        memcpy(shown, pixels, width);
        draw_byte(pixels, patterns_for(m, mode, y)->pixels[video->row_bytes[i]], row_size);
        for (unsigned at = 0; at < kept; at += pair) {
            memcpy(pixels + at, shown + at, pair);
        }
    }
}

WV_INLINE void change_mode_now(wv_machine *m, uint8_t mode) {
    wv_video *video = &m->video;
    catch_up_in_line(m);
    unsigned changed = video->mode ^ mode;
    video->mode = mode;

    unsigned y = m->video.y;
    if (video->tick < FRAME_LEFT_TICK) {
        return;
    }
    unsigned x = wv_beam_x(video->tick);
    bool before_right_border = is_picture(y) && video->tick < RIGHT_BORDER_TICK;
    unsigned border_end = before_right_border ? WV_PICTURE_LEFT : WV_FRAME_WIDTH;
    if (x < border_end) {
        paint_border(frame_line(m, y), x, border_end, mode);
    }
    if (before_right_border && (changed & (WV_VDG_GRAPHICS | WV_VDG_GM0)) != 0) {
        unsigned in_picture = x > WV_PICTURE_LEFT ? x - WV_PICTURE_LEFT : 0;
        if (video->row_size == WV_ROW_BYTES) {
            repaint_bytes(m, y, in_picture, WV_ROW_BYTES);
        } else {
            repaint_bytes(m, y, in_picture, WV_ROW_BYTES / 2);
        }
    }
}

// The commonest raster effect need not break its row up.
WV_INLINE bool puts_off_flip(wv_machine *m, uint8_t mode) {
    wv_video *video = &m->video;
    uint64_t lag = m->clock.ticks - video->line_start;
    uint64_t row = video->y - WV_PICTURE_TOP + lag / WV_TICKS_PER_LINE;
    uint16_t tick = (uint16_t)(lag % WV_TICKS_PER_LINE);
    if ((video->mode ^ mode) != WV_VDG_CSS || (video->css_flip_count == 0 && !is_plain_row(m)) ||
        row >= WV_PICTURE_HEIGHT || tick < WV_FIRST_PIXEL_TICK || tick >= RIGHT_BORDER_TICK ||
        video->css_flips[row] != 0) {
        return false;
    }
    video->css_flips[row] = tick;
    video->css_flip_count++;
    video->mode = mode;
    return true;
}

// Whether the beam is, and stays so on its way to the present.
WV_INLINE bool is_out_of_sight(const wv_machine *m) {
    const wv_video *video = &m->video;
    return video->y >= WV_FRAME_HEIGHT &&
           m->clock.ticks < video->field_end - (uint64_t)PICTURE_BOTTOM * WV_TICKS_PER_LINE;
}

static WV_NOINLINE void catch_up_and_set_mode(wv_machine *m, uint8_t mode) {
    wv_video_finish_lines(m);
    if (m->video.y >= WV_FRAME_HEIGHT) {
        m->video.mode = mode;
    } else if (!puts_off_flip(m, mode)) {
        change_mode_now(m, mode);
    }
}

void wv_video_set_mode(wv_machine *m, uint8_t mode) {
    if (is_out_of_sight(m)) {
        m->video.mode = mode;
    } else if (!puts_off_flip(m, mode)) {
        catch_up_and_set_mode(m, mode);
    }
}
