#include "machine/reference.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static bool sam_bit(const reference *r, unsigned bit) {
    return (r->sam >> bit & 1) != 0;
}

uint8_t *reference_ram(reference *r, unsigned address) {
    static const unsigned sizes[] = {0x2000, 0x8000, 0x10000, 0x10000};
    return &r->ram[address % sizes[r->sam >> 13 & 3]];
}

static bool selects_ram(const reference *r, unsigned address) {
    return address < 0x8000 || (sam_bit(r, 15) && address < 0xFF00);
}

static uint8_t *cpu_ram(reference *r, unsigned address) {
    bool upper_page = sam_bit(r, 10) && !sam_bit(r, 15) && r->model != WV_DRAGON32;
    return reference_ram(r, upper_page ? address + 0x8000 : address);
}

static void set_c1(reference_side *side, bool level) {
    if (level != side->c1 && level == ((side->control & 2) != 0)) {
        side->ticks_since_flag = side->flag ? side->ticks_since_flag : 0;
        side->flag = true;
    }
    side->c1 = level;
}

static void run_tick(reference *r) {
    bool is_pal = r->model != WV_COCO2;
    r->ticks++;
    if (++r->tick == 912) {
        r->tick = 0;
        r->line = (r->line + 1) % (is_pal ? 312 : 262);
    }
    for (size_t i = 0; i < 2; i++) {
        r->sides[i].ticks_since_flag += r->sides[i].ticks_since_flag < 14;
    }
    bool padding = (r->line >= 25 && r->line <= 49) || (r->line >= 58 && r->line <= 82);
    unsigned fs_low_lines = is_pal ? 57 : 32;
    set_c1(&r->sides[0], r->tick >= 64 || (r->model == WV_DRAGON64 && padding));
    set_c1(&r->sides[1], r->line >= fs_low_lines);
    reference_video_tick(r, r->line == fs_low_lines && r->tick == 0);
}

static void run_cycle(reference *r, unsigned address) {
    bool slow_address = selects_ram(r, address) || (address & 0xFFE0) == 0xFF00;
    unsigned ticks;
    if (sam_bit(r, 12) || (sam_bit(r, 11) && !slow_address)) {
        ticks = r->fast_run++ == 0 ? 15 : 8;
    } else {
        ticks = r->fast_run == 0 ? 16 : r->fast_run % 2 == 0 ? 25 : 17;
        r->fast_run = 0;
    }
    while (ticks-- > 0) {
        run_tick(r);
    }
    bool irq = false;
    for (size_t i = 0; i < 2; i++) {
        const reference_side *side = &r->sides[i];
        irq |= side->flag && side->ticks_since_flag >= 14 && (side->control & 1) != 0;
    }
    wv_cpu_set_line(r->cpu, WV_IRQ, irq);
}

static unsigned outside_level(const reference *r, unsigned number) {
    const reference_side *dac = &r->sides[2];
    switch (number) {
    case 0:
        return (uint8_t)(dac->output | ~dac->direction) / 4 <= 32 ? 0xFF : 0x7F;
    case 3:
        if (r->model == WV_COCO2) {
            return (r->sides[1].output & r->sides[1].direction & 0x40) != 0 ? 4 : 0;
        }
        return r->model == WV_DRAGON64 ? 4 : 0;
    default:
        return 0xFF;
    }
}

static unsigned side_number(unsigned address) {
    return (address >= 0xFF20 ? 2 : 0) + address % 4 / 2;
}

static unsigned read_pia(reference *r, unsigned address) {
    unsigned number = side_number(address);
    reference_side *side = &r->sides[number];
    if (address % 2 == 1) {
        return side->control + (side->flag ? 0x80U : 0);
    }
    if ((side->control & 4) == 0) {
        return side->direction;
    }
    side->flag = false;
    unsigned outside = outside_level(r, number);
    if (number % 2 == 1) {
        return (side->output & side->direction) | (outside & ~(unsigned)side->direction);
    }
    return (side->output | ~(unsigned)side->direction) & outside;
}

static void write_pia(reference *r, unsigned address, uint8_t value) {
    reference_side *side = &r->sides[side_number(address)];
    if (address % 2 == 1) {
        side->control = value & 0x3F;
    } else if ((side->control & 4) == 0) {
        side->direction = value;
    } else {
        side->output = value;
    }
}

static bool selects_pia(const reference *r, unsigned address) {
    return address >= 0xFF00 && address < 0xFF40 &&
           !(r->model == WV_DRAGON64 && (address & 4) != 0);
}

static uint8_t read_bus(void *context, uint16_t address) {
    reference *r = context;
    run_cycle(r, address);
    if (selects_ram(r, address)) {
        return *cpu_ram(r, address);
    }
    if (address < 0xC000 || address >= 0xFFE0) {
        return r->rom[address % WV_ROM_SIZE];
    }
    if (selects_pia(r, address)) {
        return (uint8_t)read_pia(r, address);
    }
    return (address & 0xFFE0) == 0xFF00 ? r->acia[address % 4] : 0xFF;
}

static void write_bus(void *context, uint16_t address, uint8_t value) {
    reference *r = context;
    run_cycle(r, address);
    if (selects_ram(r, address)) {
        uint8_t *cell = cpu_ram(r, address);
        if (r->model != WV_DRAGON32 || cell < &r->ram[0x8000]) {
            *cell = value;
        }
    } else if (selects_pia(r, address)) {
        write_pia(r, address, value);
    } else if ((address & 0xFFE2) == 0xFF02) {
        r->acia[address % 4] = value;
    } else if ((address & 0xFFE0) == 0xFFC0) {
        unsigned before = r->sam;
        unsigned bit = (address - 0xFFC0U) / 2;
        r->sam = (r->sam & ~(1U << bit)) | (address % 2U) << bit;
        reference_video_change_mode(&r->video, before & 7, r->sam & 7);
    }
}

reference *reference_create(wv_model model, const uint8_t *rom, const uint8_t *ram) {
    reference *r = calloc(1, sizeof *r);
    assert_non_null(r);
    r->model = model;
    r->acia[1] = 0x10;
    memcpy(r->rom, rom, sizeof r->rom);
    memcpy(r->ram, ram, sizeof r->ram);
    if (model == WV_DRAGON32) {
        memset(&r->ram[0x8000], 0xFF, 0x8000);
    }
    assert_int_equal(wv_cpu_create(&(wv_bus){r, read_bus, write_bus}, &r->cpu), WV_OK);
    return r;
}

void reference_destroy(reference *r) {
    wv_cpu_destroy(r->cpu);
    free(r);
}
