// A write need only wake the beam if it lands on memory that the beam should have fetched by now.
#include "machine/machine.h"

// The rest of the picture is watched at once, until a write lands there. Then it is watched a few
// lines at a time for a while. More lines make fewer slices, but send more writes the slow way.
enum { NARROW_LINES = 16, WARY_LINES = 48 };

typedef struct ram_range {
    uint32_t start, size;
} ram_range;

// Covers all that the beam fetches in `lines` lines, counting the one that it is on.
static ram_range reach(const wv_machine *m, uint64_t lines) {
    const wv_video *video = &m->video;
    const ram_range everything = {0, 0x10000};
    const wv_timing *timing = m->timing;
    uint64_t first = timing->info.first_picture_line, end = video->line + lines;
    if (end <= first) {
        return (ram_range){0, 0};
    }

    // When FS rises, the SAM starts again from whatever its display offset is then.
    if (video->line < timing->fs_rise_line || end > timing->info.lines_per_field + first) {
        return everything;
    }
    lines =
        wv_earlier(end, timing->info.lines_per_field) - (video->line > first ? video->line : first);

    // Rows are 32-byte blocks, and both the first and the last may be entered part way.
    ram_range range = {
        .start = video->counter.address & m->sam.ram_mask & ~31U,
        .size = (uint32_t)lines * wv_counter_modes[m->sam.video_mode].most_bytes_per_line + 64,
    };
    return range.start + range.size > m->sam.ram_mask + 1U ? everything : range;
}

// Whether the beam can wait for writes that are over within `ticks`. If not, it is on the present
// line.
WV_INLINE bool can_wait(wv_machine *m, uint32_t ram_address, unsigned size, unsigned ticks) {
    uint64_t lag = m->clock.ticks + ticks - m->video.line_start;
    ram_range range = reach(m, lag / WV_TICKS_PER_LINE + 1);
    if (ram_address + size <= range.start || ram_address >= range.start + range.size) {
        return true;
    }
    wv_video_finish_lines(m);
    return wv_video_row_can_wait(m, ram_address, size, ticks);
}

void wv_video_before_write(wv_machine *m, uint32_t ram_address) {
    if (!can_wait(m, ram_address, 1, 0)) {
        wv_video_catch_up(m);
    }
}

bool wv_video_lets_by(wv_machine *m, uint32_t ram_address, unsigned size) {
    enum { LONGEST_CHANGEOVER = 9 }; // ticks, from fast cycles to slow
    if (m->slice.is_watch_wide) {
        m->slice.wary_until = m->clock.ticks + WARY_LINES * WV_TICKS_PER_LINE;
        wv_video_plan_watch(m);
    }
    return can_wait(m, ram_address, size, size * WV_TICKS_PER_CYCLE + LONGEST_CHANGEOVER);
}

void wv_video_plan_watch(wv_machine *m) {
    wv_video_finish_lines(m);
    unsigned line = m->video.line;
    unsigned first = m->timing->info.first_picture_line;
    bool is_wary = m->slice.wary_until - m->clock.ticks <= WARY_LINES * WV_TICKS_PER_LINE;
    unsigned lines = line + 1 < first ? first - line - 1
                     : is_wary        ? NARROW_LINES
                                      : m->timing->info.lines_per_field - line;
    m->slice.is_watch_wide = line + 1 >= first && !is_wary;

    // The last instruction may run on into one more line.
    ram_range range = reach(m, lines + 1);
    m->slice.watch_until = m->video.line_start + (uint64_t)lines * WV_TICKS_PER_LINE;
    if (m->slice.watch_until < m->slice.end) {
        m->slice.end = m->slice.watch_until;
        m->slice.deadline = 0;
    }
    if (range.size == 0) {
        m->slice.watch_start = 0;
        m->slice.watch_size = 0;
        return;
    }

    // Widened, so that one test of its lowest address covers a whole push.
    m->slice.watch_start = (uintptr_t)m->memory.ram + range.start - WV_LONGEST_WRITE;
    m->slice.watch_size = range.size + WV_LONGEST_WRITE;
}
