// The whole machine's state. Each chip's header describes its own part.
#ifndef WV_MACHINE_MACHINE_H
#define WV_MACHINE_MACHINE_H

#include "cpu/processor.h"
#include "machine/clock.h"
#include "machine/devices.h"
#include "machine/interrupts.h"
#include "machine/memory.h"
#include "machine/pia.h"
#include "machine/relatives.h"
#include "machine/run/run.h"
#include "machine/run/skipping.h"
#include "machine/sam.h"
#include "machine/sound.h"
#include "machine/timing.h"
#include "machine/video/video.h"
#include "machine/wiring.h"
#include "target/target.h"

// What the CPU loop touches comes first, where the host reaches it with short offsets.
struct wv_machine {
    wv_processor cpu;
    wv_slice slice;
    wv_clock clock;
    wv_sam sam;
    wv_interrupts interrupts;
    wv_pia_side pia[WV_PIA_SIDES];
    wv_inputs inputs;
    wv_model model;
    const wv_timing *timing;
    wv_devices devices;
    wv_video video;
    wv_sound sound;
    wv_skipping skipping;
    wv_target target;
    wv_memory memory;
    wv_samples samples;
    wv_screen screen;
    wv_relatives relatives;
};

void wv_machine_init_target(wv_machine *m);

// Makes the fast CPU return to the run loop after the current instruction.
WV_INLINE void wv_end_slice(wv_machine *m) {
    m->slice.end = 0;
    m->slice.deadline = 0;
}

// Whether the CPU is at the head of a loop that is worth trying to skip.
WV_INLINE bool wv_is_at_loop(const wv_machine *m, size_t pc) {
    return (m->target.marks[pc] & WV_MARK_LOOP) != 0 &&
           !wv_skipping_rests(&m->skipping, m->clock.cycles);
}

// A 64K program may have copied the system ROM to RAM, or have code of its own there.
WV_INLINE bool wv_has_copy_of_rom(const wv_memory *memory, size_t offset) {
    enum { TELLING_BYTES = 8 };
    for (size_t at = offset; at < offset + TELLING_BYTES; at++) {
        if (at == WV_ROM_SIZE || wv_memory_read(memory, WV_ROM_START + at) != memory->roms[0][at]) {
            return false;
        }
    }
    return true;
}

// Whether a call, a jump or a return is one that wv_machine_guard_rom stops.
WV_INLINE bool wv_breaks_into_rom(const wv_machine *m, size_t from, size_t to, bool is_return) {
    enum { JSR_EXTENDED = 0xBD };
    size_t offset = to - WV_ROM_START;
    return m->memory.is_rom_guarded && offset < WV_ROM_SIZE && from - WV_ROM_START >= WV_ROM_SIZE &&
           (to >= m->sam.ram_top || wv_has_copy_of_rom(&m->memory, offset)) &&
           (m->memory.rom_entries[offset / 8] >> offset % 8 & 1) == 0 &&
           (!is_return || wv_memory_read(&m->memory, to - 3) != JSR_EXTENDED);
}

// Brings the beam up to the start of the present line.
WV_INLINE void wv_video_finish_lines(wv_machine *m) {
    if (m->clock.ticks - m->video.line_start >= WV_TICKS_PER_LINE) {
        wv_video_pass_lines(m);
    }
}

#endif
