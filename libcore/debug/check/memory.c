// What is known of each byte, and which accesses the probe must hear of.
//
// A region that has just been mapped has every access heard of. Each byte is then let go as it is
// reached, so a program that switches its map all the time pays only for the bytes that it uses.
#include "debug/check/checker.h"

#include <string.h>

enum {
    PAGE_COUNT = 0x10000 / WV_CHECK_PAGE,
    PAGE_BITS = 8,
    HITS_BEFORE_REVIEW = 8,
    GUARDED = WV_BYTE_OPCODE | WV_BYTE_EDGE | WV_BYTE_WATCHED | WV_BYTE_OVERWRITTEN,

    // On a machine.
    REGION_BITS = 13,
    IO_ADDRESS = 0xFF00,
    VDG_MODE = 0xFF22,
    SAM = 0xFFC0,
    VECTORS = 0xFFE0,
    BASIC_RAM_END = 0x0600, // its variables and its text screen
    DISK_RAM_END = 0x0E00,
    BASIC_STACK_END = 0x8000,
    DISK_ROM_MARK = 'D' << 8 | 'K',
};

static bool is_vector(const wv_checker *self, uint16_t address) {
    return self->machine != NULL && address >= VECTORS;
}

static unsigned accesses_that_matter(const wv_checker *self, uint16_t address) {
    int32_t ram = wv_check_ram_at(self, address);
    if (ram < 0) {
        bool is_heard = self->machine != NULL && (address >= SAM || address == VDG_MODE);
        return ram != WV_ON_BUS || is_heard ? WV_TRAP_WRITE : 0;
    }
    const unsigned lost = WV_BYTE_CLOBBERED | WV_BYTE_NAMED;
    unsigned flags = self->facts[ram].flags;
    if (self->junk[ram] != 0 || (flags & lost) == lost) {
        return WV_TRAP_READ | WV_TRAP_WRITE;
    }
    return (flags & GUARDED) != 0 ? WV_TRAP_WRITE : 0;
}

bool wv_check_byte_matters(const wv_checker *self, uint16_t address, bool is_write) {
    return (accesses_that_matter(self, address) & (is_write ? WV_TRAP_WRITE : WV_TRAP_READ)) != 0;
}

bool wv_check_is_quiet(const wv_checker *self, uint16_t first, unsigned size, bool is_write) {
    int32_t ram = wv_check_ram_at(self, first);
    if (ram < 0 || first % WV_CHECK_PAGE + size > WV_CHECK_PAGE) {
        return false;
    }
    unsigned junk = 0, flags = 0;
    for (size_t at = (size_t)ram; at < (size_t)ram + size; at++) {
        junk |= self->junk[at];
        flags |= self->facts[at].flags;
    }
    return junk == 0 && (!is_write || (flags & GUARDED) == 0);
}

static void extend(wv_checker *self, wv_check_extent *extent, uint16_t address) {
    uint16_t offset = address % WV_CHECK_PAGE;
    extent->first = extent->end == 0 || offset < extent->first ? offset : extent->first;
    extent->end = offset < extent->end ? extent->end : (uint16_t)(offset + 1);
    unsigned page = (address & ((1U << self->region_bits) - 1)) / WV_CHECK_PAGE;
    self->regions[address >> self->region_bits].used_pages |= 1U << page;
}

void wv_check_note_code(wv_checker *self, uint16_t address) {
    extend(self, &self->pages[address / WV_CHECK_PAGE].code, address);
}

void wv_check_review_byte(wv_checker *self, uint16_t address) {
    wv_check_region *region = &self->regions[address >> self->region_bits];
    if (region->hits < HITS_BEFORE_REVIEW) {
        region->hits++;
    } else {
        extend(self, &self->pages[address / WV_CHECK_PAGE].reviewed, address);
        wv_target_probe_accesses(self->target, address, accesses_that_matter(self, address));
    }
}

void wv_check_flag_byte(wv_checker *self, uint16_t address, unsigned flags) {
    int32_t ram = wv_check_ram_at(self, address);
    if (ram >= 0 && (self->facts[ram].flags & flags) != flags) {
        self->facts[ram].flags |= (uint16_t)flags;
        wv_check_review_byte(self, address);
    }
}

// Pages

static void renew_accesses(wv_checker *self, size_t number) {
    wv_check_extent *reviewed = &self->pages[number].reviewed;
    size_t first = number * WV_CHECK_PAGE;
    for (size_t at = first + reviewed->first; at < first + reviewed->end; at++) {
        wv_target_probe_accesses(self->target, at,
                                 at >= self->io_address ? accesses_that_matter(self, (uint16_t)at)
                                                        : WV_TRAP_READ | WV_TRAP_WRITE);
    }
    *reviewed = (wv_check_extent){0};
}

static void renew_code(wv_checker *self, size_t number) {
    wv_check_extent *code = &self->pages[number].code;
    if (code->end != 0) {
        memset(&self->probe.concerns[number * WV_CHECK_PAGE + code->first], 0xFF,
               (size_t)(code->end - code->first) * sizeof(uint32_t));
        *code = (wv_check_extent){0};
    }
}

static void renew_page(wv_checker *self, size_t number) {
    renew_accesses(self, number);
    renew_code(self, number);
}

static int32_t ram_of(const wv_checker *self, wv_location first, size_t size) {
    if (first.memory == WV_MEMORY_RAM) {
        return first.offset + size <= self->ram_size ? (int32_t)first.offset : WV_IN_NOTHING;
    }
    return first.memory == WV_MEMORY_BUS ? WV_ON_BUS : WV_IN_ROM;
}

static void map_region(wv_checker *self, size_t number, wv_location first) {
    wv_check_region *region = &self->regions[number];
    size_t size = (size_t)1 << self->region_bits, page = number * size / WV_CHECK_PAGE;
    int32_t ram = ram_of(self, first, size);
    uint32_t used = region->used_pages;

    // The same accesses matter in every bank of ROM.
    bool keeps_accesses = ram == WV_IN_ROM && region->ram == WV_IN_ROM;
    if (keeps_accesses) {
        region->first = first;
    } else {
        *region = (wv_check_region){.first = first, .ram = ram};
    }
    for (; used != 0; page++, used >>= 1) {
        if (used & 1) {
            (keeps_accesses ? renew_code : renew_page)(self, page);
        }
    }
}

void wv_check_follow_map(wv_checker *self) {
    for (size_t number = 0; number < 0x10000U >> self->region_bits; number++) {
        wv_location first = wv_target_locate(self->target, (uint16_t)(number << self->region_bits));
        if (!wv_same_byte(first, self->regions[number].first)) {
            map_region(self, number, first);
        }
    }
}

void wv_check_map_afresh(wv_checker *self) {
    for (size_t number = 0; number < PAGE_COUNT; number++) {
        self->pages[number] = (wv_check_page){{0, WV_CHECK_PAGE}, {0, WV_CHECK_PAGE}};
        renew_page(self, number);
    }
    for (size_t number = 0; number < 0x10000U >> self->region_bits; number++) {
        map_region(self, number,
                   wv_target_locate(self->target, (uint16_t)(number << self->region_bits)));
    }
}

static void set_between(wv_checker *self, size_t first, size_t end) {
    if (first < end && end <= self->ram_size) {
        memset(&self->junk[first], 0, end - first);
    }
}

void wv_check_begin_memory(wv_checker *self) {
    self->region_bits = self->machine != NULL ? REGION_BITS : PAGE_BITS;
    self->io_address = self->machine != NULL ? IO_ADDRESS : 0x10000;
    for (size_t offset = 0; offset < self->ram_size; offset++) {
        self->junk[offset] = wv_target_was_given(self->target, offset) ? 0 : 0xFF;
    }
    wv_check_map_afresh(self);
    if (self->machine != NULL) {
        bool has_disk_rom = wv_word_at(self->target, WV_CARTRIDGE_ADDRESS) == DISK_ROM_MARK;
        set_between(self, 0, has_disk_rom ? DISK_RAM_END : BASIC_RAM_END);
        uint16_t s = wv_target_registers(self->target).s;
        if (s >= BASIC_STACK_END - 2 * WV_CHECK_PAGE) {
            set_between(self, s, BASIC_STACK_END);
        }
    }
}

void wv_check_forget_memory(wv_checker *self, bool keeps_untouched) {
    for (size_t offset = 0; offset < self->ram_size; offset++) {
        wv_byte_facts *facts = &self->facts[offset];
        if (!keeps_untouched || facts->origin != 0 || (facts->flags & WV_BYTE_STACK) != 0) {
            self->junk[offset] = 0;
        }
        *facts = (wv_byte_facts){.flags = facts->flags & WV_BYTE_STORED};
    }
    memset(self->readings, 0, sizeof self->readings);
    wv_check_map_afresh(self);
}

void wv_checker_set_ram(wv_checker *self, size_t offset, size_t size) {
    bool held_code = false;
    for (size_t at = offset; at - offset < size && at < self->ram_size; at++) {
        held_code |= (self->facts[at].flags & WV_BYTE_CODE) != 0;
        self->junk[at] = 0;
        self->facts[at] = (wv_byte_facts){.flags = WV_BYTE_STORED};
    }
    for (size_t number = 0; held_code && number < PAGE_COUNT; number++) {
        renew_page(self, number);
    }
}

// Loads and stores

static wv_origin origin_here(wv_checker *self, uint16_t address) {
    wv_seen *seen = &self->seen[self->now.pc];
    if (seen->suspect == 0) {
        seen->suspect = wv_check_suspect(self, self->now.pc);
    }
    return (wv_origin)seen->suspect << 16 | address;
}

wv_junk wv_check_load(wv_checker *self, uint16_t address, unsigned size, wv_access_way way) {
    wv_junk junk = {0};
    for (unsigned i = 0; i < size; i++, address++) {
        int32_t ram = wv_check_ram_at(self, address);
        junk.bits <<= 8;
        if (ram < 0) {
            continue;
        }
        if (way == WV_BY_NAME && (self->facts[ram].flags & WV_BYTE_CLOBBERED) != 0) {
            wv_check_use_clobbered(self, address, "reads");
        }
        if (self->junk[ram] != 0 && junk.bits == 0) {
            wv_origin origin = self->facts[ram].origin;
            junk.origin = origin != 0 ? origin : origin_here(self, address);
        }
        junk.bits |= self->junk[ram];
    }
    return junk;
}

static void store_outside_ram(wv_checker *self, uint16_t address, int32_t ram) {
    if (ram == WV_ON_BUS && !is_vector(self, address)) {
        return;
    }
    wv_finding_kind kind = ram == WV_IN_NOTHING ? WV_FINDING_ABSENT_WRITE : WV_FINDING_ROM_WRITE;
    wv_finding *found = wv_check_blame(self, kind, wv_check_suspect(self, self->now.pc));
    if (found != NULL) {
        bool is_port = wv_target_locate(self->target, address).memory == WV_MEMORY_CARTRIDGE;
        wv_check_say(found, "writes to %s, %s", wv_check_name_data(self, address).text,
                     ram == WV_IN_NOTHING ? "where this machine has no RAM"
                     : is_port            ? "which is the cartridge port, and not RAM"
                                          : "which is ROM");
    }
}

// A store that is no push makes the byte the program's own again.
static void note_store(wv_checker *self, uint16_t address, wv_byte_facts *facts,
                       wv_access_way way) {
    if (way == WV_BY_FRAME && (facts->flags & WV_BYTE_STACK) != 0) {
        facts->flags &= (uint16_t) ~(WV_BYTE_WATCHED | WV_BYTE_OVERWRITTEN);
        return;
    }
    bool is_first = (facts->flags & WV_BYTE_STORED) == 0;
    facts->flags = (uint16_t)((facts->flags & ~WV_BYTE_CLOBBERED) | WV_BYTE_STORED);
    if ((facts->flags & WV_BYTE_WATCHED) != 0) {
        facts->flags = (uint16_t)((facts->flags & ~WV_BYTE_WATCHED) | WV_BYTE_OVERWRITTEN);
        facts->culprit = wv_check_suspect(self, self->now.pc);
    } else if (way == WV_BY_POINTER && wv_check_is_near_stack(self, address)) {
        wv_check_watch_returns(self, is_first);
    }
}

static void store_byte(wv_checker *self, uint16_t address, wv_junk junk, wv_access_way way) {
    int32_t ram = wv_check_ram_at(self, address);
    if (ram < 0) {
        store_outside_ram(self, address, ram);
        return;
    }
    wv_byte_facts *facts = &self->facts[ram];
    unsigned flags = facts->flags;
    bool changes_junk = (self->junk[ram] != 0) != (junk.bits != 0);
    if (way != WV_BY_PUSH) {
        note_store(self, address, facts, way);
    } else if ((flags & WV_BYTE_STACK) == 0 || (flags & WV_BYTE_CODE) != 0) {
        wv_check_grow_stack(self, address);
    } else if ((flags & (WV_BYTE_WATCHED | WV_BYTE_OVERWRITTEN)) != 0) {
        facts->flags &= (uint16_t) ~(WV_BYTE_WATCHED | WV_BYTE_OVERWRITTEN);
        facts->flags |= wv_target_ticks(self->target) < self->watching_until ? WV_BYTE_WATCHED : 0;
    }
    if ((flags & WV_BYTE_OPCODE) != 0 || ((flags & WV_BYTE_CODE) != 0 && changes_junk)) {
        facts->flags &= (uint16_t) ~(WV_BYTE_CODE | WV_BYTE_OPCODE);
        wv_check_forget_code(self, address);
    }
    self->junk[ram] = (uint8_t)junk.bits;
    facts->origin = junk.origin;
    if (changes_junk || facts->flags != flags) {
        wv_check_review_byte(self, address);
    }
}

void wv_check_store(wv_checker *self, uint16_t address, unsigned size, wv_junk junk,
                    wv_access_way way) {
    wv_junk low = {junk.bits & 0xFF, junk.origin}, high = {junk.bits >> 8, junk.origin};
    if (size == 1) {
        store_byte(self, address, low, way);
    } else if (way == WV_BY_PUSH) { // a stack grows a byte at a time
        store_byte(self, (uint16_t)(address + 1), low, way);
        store_byte(self, address, high, way);
    } else {
        store_byte(self, address, high, way);
        store_byte(self, (uint16_t)(address + 1), low, way);
    }
}
