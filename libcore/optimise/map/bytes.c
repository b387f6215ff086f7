// Which bytes are read, written and run. The probe tells of an address only until the byte there
// has nothing more to show, and again once another byte is mapped there.
#include "optimise/map/mapper.h"

#include "cpu/decode.h"

enum { UNSEEN = 1, BOTH_ACCESSES = WV_TRAP_READ | WV_TRAP_WRITE };

uint8_t *wv_mapper_marks(wv_mapper *self, wv_location location) {
    if (location.memory == WV_MEMORY_RAM && location.offset < sizeof self->ram) {
        return &self->ram[location.offset];
    }
    return location.memory == WV_MEMORY_CARTRIDGE && location.offset < sizeof self->cartridge
               ? &self->cartridge[location.offset]
               : NULL;
}

void wv_mapper_mark(wv_mapper *self, wv_location first, uint32_t size, uint8_t marks) {
    for (uint8_t *at; size > 0 && (at = wv_mapper_marks(self, first)) != NULL; size--) {
        *at |= marks;
        first.offset++;
    }
}

static uint8_t *marks_at(wv_mapper *self, uint16_t address) {
    return wv_mapper_marks(self, wv_target_locate(self->target, address));
}

// An opcode that has been written over since it ran may be of a longer instruction.
static bool is_known_opcode(unsigned marks) {
    return (marks & (WV_BYTE_STARTS_INSTRUCTION | WV_BYTE_WRITTEN)) == WV_BYTE_STARTS_INSTRUCTION;
}

// `marks` are those of the byte at the address.
static void ask_for_news(wv_mapper *self, uint16_t address, const uint8_t *marks) {
    unsigned known = marks != NULL ? *marks : WV_BYTE_READ | WV_BYTE_WRITTEN;
    unsigned accesses = ((known & WV_BYTE_READ) == 0 ? WV_TRAP_READ : 0U) |
                        ((known & WV_BYTE_WRITTEN) == 0 ? WV_TRAP_WRITE : 0U);
    wv_target_probe_accesses(self->target, address,
                             wv_mapper_is_stack_edge(self, address) ? BOTH_ACCESSES : accesses);
    bool may_pass = marks == NULL || (is_known_opcode(known) && (known & WV_BYTE_STEPS_S) == 0);
    self->probe.concerns[address] = may_pass ? 0 : UNSEEN;
    if (!self->is_reviewed[address]) {
        wv_mapped_page *page = &self->pages[address / WV_MAPPED_PAGE];
        self->is_reviewed[address] = true;
        page->reviewed[page->reviewed_count++] = address;
    }
}

void wv_mapper_review(wv_mapper *self, uint16_t address) {
    ask_for_news(self, address, marks_at(self, address));
}

// With small chips, one byte of RAM is at several addresses.
static void review_everywhere(wv_mapper *self, uint16_t address) {
    wv_location first = self->pages[address / WV_MAPPED_PAGE].first;
    for (size_t i = 0; i < WV_COUNT_OF(self->pages); i++) {
        if (wv_same_byte(self->pages[i].first, first)) {
            wv_mapper_review(self, (uint16_t)(i * WV_MAPPED_PAGE + address % WV_MAPPED_PAGE));
        }
    }
}

static void on_access(wv_probe *probe, uint16_t instruction, uint16_t address, bool is_write) {
    (void)instruction;
    wv_mapper *self = WV_MAPPER_OF(probe);
    if (wv_mapper_is_stack_edge(self, address)) {
        wv_mapper_look_at_s(self, address);
    }
    wv_location location = wv_target_locate(self->target, address);
    uint8_t *marks = wv_mapper_marks(self, location);
    bool was_opcode = marks != NULL && is_known_opcode(*marks);
    if (marks != NULL && (!is_write || location.memory == WV_MEMORY_RAM)) {
        *marks |= is_write ? WV_BYTE_WRITTEN : WV_BYTE_READ;
    }
    if (was_opcode && !is_known_opcode(*marks)) {
        review_everywhere(self, address);
    } else {
        ask_for_news(self, address, marks);
    }
}

static void meet_instruction(wv_mapper *self, wv_location location, uint8_t *marks) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_target_peek_bytes(self->target, location.address, bytes, sizeof bytes);
    wv_decoded decoded = wv_decode(bytes, location.address);
    bool steps_s = decoded.base == WV_REGISTER_S && decoded.step != 0 && !decoded.reads_memory &&
                   !decoded.writes_memory;
    *marks &= (uint8_t) ~(WV_BYTE_WRITTEN | WV_BYTE_STEPS_S);
    *marks |= WV_BYTE_STARTS_INSTRUCTION | (steps_s ? WV_BYTE_STEPS_S : 0);
    wv_mapper_mark(self, location, decoded.size, WV_BYTE_RAN);
    review_everywhere(self, location.address);
}

static void on_instruction(wv_probe *probe, uint64_t cycles) {
    (void)cycles;
    wv_mapper *self = WV_MAPPER_OF(probe);
    wv_registers registers = wv_target_registers(self->target);
    wv_location location = wv_target_locate(self->target, registers.pc);
    uint8_t *marks = wv_mapper_marks(self, location);
    if (marks != NULL && !is_known_opcode(*marks)) {
        meet_instruction(self, location, marks);
    } else {
        ask_for_news(self, location.address, marks);
    }
    if (marks != NULL && (*marks & WV_BYTE_STEPS_S) != 0) {
        wv_mapper_look_at_s(self, registers.s);
    }
}

static void ask_for_everything(wv_mapper *self, uint16_t address) {
    wv_target_probe_accesses(self->target, address, BOTH_ACCESSES);
    self->probe.concerns[address] = UNSEEN;
    self->is_reviewed[address] = false;
}

static void on_map_changed(wv_probe *probe) {
    wv_mapper *self = WV_MAPPER_OF(probe);
    for (size_t i = 0; i < WV_COUNT_OF(self->pages); i++) {
        wv_mapped_page *page = &self->pages[i];
        wv_location first = wv_target_locate(self->target, (uint16_t)(i * WV_MAPPED_PAGE));
        if (!wv_same_byte(first, page->first)) {
            page->first = first;
            while (page->reviewed_count > 0) {
                ask_for_everything(self, page->reviewed[--page->reviewed_count]);
            }
        }
    }
}

void wv_mapper_watch_bytes(wv_mapper *self) {
    self->probe.alert = UNSEEN;
    self->probe.access = on_access;
    self->probe.instruction = on_instruction;
    self->probe.map_changed = on_map_changed;
    for (uint32_t address = 0; address <= UINT16_MAX; address++) {
        ask_for_everything(self, (uint16_t)address);
    }
    on_map_changed(&self->probe);
}
