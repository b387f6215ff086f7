#include "machine/machine.h"

enum {
    SAM_V = 0x0007,
    SAM_F = 0x03F8,
    SAM_P1 = 0x0400,
    SAM_R0 = 0x0800,
    SAM_R1 = 0x1000,
    SAM_M0 = 0x2000,
    SAM_M1 = 0x4000,
    SAM_TY = 0x8000,
};

static void decode_fields(wv_machine *m) {
    wv_sam *sam = &m->sam;
    unsigned bits = sam->bits;
    bool paged = (bits & (SAM_P1 | SAM_M1 | SAM_TY)) == (SAM_P1 | SAM_M1) &&
                 m->timing->info.ram_size > WV_HALF_SIZE;
    sam->video_mode = bits & SAM_V;
    sam->display_offset = (uint16_t)((bits & SAM_F) << 6);
    sam->rate = (bits & SAM_R1) != 0   ? WV_RATE_FAST
                : (bits & SAM_R0) != 0 ? WV_RATE_BY_ADDRESS
                                       : WV_RATE_SLOW;
    sam->ram_top = (bits & SAM_TY) != 0 ? WV_IO_START : WV_HALF_SIZE;
    sam->ram_page = paged ? WV_HALF_SIZE : 0;

    // With 4K or 16K chips, the next address bit chooses between two banks of them.
    sam->ram_mask = (bits & SAM_M1) != 0 ? 0xFFFF : (bits & SAM_M0) != 0 ? 0x7FFF : 0x1FFF;
}

void wv_sam_decode(wv_machine *m) {
    decode_fields(m);
    wv_memory_replaced(m);
    m->slice.watch_until = 0;
    wv_end_slice(m);
}

void wv_sam_set_bits(wv_machine *m, uint16_t bits) {
    unsigned changed = m->sam.bits ^ bits;
    if ((changed & (SAM_V | SAM_F | SAM_R1 | SAM_M0 | SAM_M1)) != 0) {
        wv_video_catch_up(m);
    }
    if ((changed & SAM_V) != 0) {
        wv_counter_change_mode(&m->video.counter, m->sam.video_mode, bits & SAM_V);
    }
    m->sam.bits = bits;
    decode_fields(m);

    if ((changed & WV_SAM_MAP_BITS) != 0) {
        wv_memory_switch(m);
    }

    // These move the beam's addresses at once. The display offset waits for the next field.
    if ((changed & (SAM_V | SAM_M0 | SAM_M1)) != 0) {
        wv_video_plan_watch(m);
    }
    if ((changed & (SAM_R0 | SAM_R1)) != 0) {
        m->slice.step = 0;
        wv_end_slice(m);
    }
}

void wv_sam_write(wv_machine *m, unsigned address) {
    unsigned bit = 1U << (address >> 1 & 15);
    unsigned bits = (address & 1) != 0 ? m->sam.bits | bit : m->sam.bits & ~bit;
    if (bits != m->sam.bits) {
        wv_sam_set_bits(m, (uint16_t)bits);
    }
}
