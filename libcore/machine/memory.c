#include "machine/machine.h"

#include <string.h>

// Moving a bank costs the host about as much as this many guest cycles, which bounds what a guest
// that switches maps all the time can lose by it.
enum { CYCLES_BETWEEN_MOVES = 4096 };

void wv_memory_init(wv_machine *m) {
    wv_memory *memory = &m->memory;
    memory->bank_start[WV_BANK_LOW_RAM] = 0;
    memory->bank_start[WV_BANK_ROM] = WV_BANK_SIZE;
    memory->bank_start[WV_BANK_HIGH_RAM] = 2 * WV_BANK_SIZE;
    memset(&memory->bytes[memory->bank_start[WV_BANK_ROM]], WV_OPEN_BUS, WV_BANK_SIZE);
    if (m->timing->info.ram_size == WV_BANK_SIZE) {
        memset(&memory->bytes[memory->bank_start[WV_BANK_HIGH_RAM]], WV_OPEN_BUS, WV_BANK_SIZE);
    }
}

// The bank behind the lower or upper half of the address space, or WV_BANK_COUNT if that half
// repeats some RAM and so cannot be laid out flat.
static wv_bank mapped_bank(const wv_sam *sam, unsigned half) {
    int32_t ram_address = wv_sam_ram_address(sam, half * WV_BANK_SIZE);
    if (ram_address < 0) {
        return WV_BANK_ROM;
    }
    if (sam->ram_mask < half * WV_BANK_SIZE + WV_BANK_SIZE - 1) {
        return WV_BANK_COUNT;
    }
    return ram_address < WV_BANK_SIZE ? WV_BANK_LOW_RAM : WV_BANK_HIGH_RAM;
}

void wv_memory_map_changed(wv_machine *m) {
    size_t limit = 0;
    m->memory.window_is_stale = false;
    for (unsigned half = 0; half < 2; half++) {
        wv_bank bank = mapped_bank(&m->sam, half);
        if (bank == WV_BANK_COUNT) {
            break;
        }
        if (m->memory.bank_start[bank] != half * WV_BANK_SIZE) {
            m->memory.window_is_stale = true;
            break;
        }
        limit = half == 0 ? WV_BANK_SIZE : WV_IO_START;
    }
    m->slice.read_limit = limit;
    m->slice.write_limit =
        (size_t)wv_earlier(wv_earlier(limit, m->sam.ram_top), m->timing->info.ram_size);
    if (m->target.need_every_write) {
        m->slice.write_limit = 0;
    }
    m->slice.code_limit = limit > 0 ? limit - WV_INSTRUCTION_REACH : 0;
    m->slice.watch_until = 0;
    wv_end_slice(m);
}

static void swap_bytes(uint8_t *restrict a, uint8_t *restrict b, size_t size) {
    for (size_t i = 0; i < size; i++) {
        uint8_t held = a[i];
        a[i] = b[i];
        b[i] = held;
    }
}

static void move_bank(wv_memory *memory, wv_bank bank, uint32_t start) {
    uint32_t old_start = memory->bank_start[bank];
    for (unsigned other = 0; other < WV_BANK_COUNT && old_start != start; other++) {
        if (memory->bank_start[other] == start) {
            swap_bytes(&memory->bytes[start], &memory->bytes[old_start], WV_BANK_SIZE);
            memory->bank_start[other] = old_start;
            memory->bank_start[bank] = start;
            return;
        }
    }
}

void wv_memory_settle(wv_machine *m) {
    if (m->clock.cycles < m->memory.next_move_cycle) {
        return;
    }
    m->memory.next_move_cycle = m->clock.cycles + CYCLES_BETWEEN_MOVES;
    for (unsigned half = 0; half < 2; half++) {
        wv_bank bank = mapped_bank(&m->sam, half);
        if (bank != WV_BANK_COUNT) {
            move_bank(&m->memory, bank, half * WV_BANK_SIZE);
        }
    }
    wv_memory_map_changed(m);
}

void wv_memory_select_rom(wv_machine *m, bool second) {
    wv_memory *memory = &m->memory;
    if (memory->has_second_rom && second != memory->second_rom_selected) {
        swap_bytes(&memory->bytes[memory->bank_start[WV_BANK_ROM]], memory->spare_rom, WV_ROM_SIZE);
        memory->second_rom_selected = second;
        wv_target_map_changed(&m->target);
    }
}

wv_status wv_machine_set_rom(wv_machine *m, const uint8_t *bytes, size_t size) {
    wv_memory *memory = &m->memory;
    bool has_second = size == 2 * (size_t)WV_ROM_SIZE && m->model == WV_DRAGON64;
    if (size != WV_ROM_SIZE && size != WV_ROM_SIZE / 2 && !has_second) {
        return WV_ERROR_INPUT;
    }
    uint8_t *rom = &memory->bytes[memory->bank_start[WV_BANK_ROM]];
    size_t first_size = has_second ? WV_ROM_SIZE : size;
    memset(rom, WV_OPEN_BUS, WV_ROM_SIZE);
    memcpy(rom + WV_ROM_SIZE - first_size, bytes, first_size);
    if (has_second) {
        memcpy(memory->spare_rom, bytes + WV_ROM_SIZE, WV_ROM_SIZE);
    }
    memory->has_second_rom = has_second;
    memory->second_rom_selected = false;
    wv_wiring_drive(m, WV_PIA1_B);
    wv_target_map_changed(&m->target);
    return WV_OK;
}

wv_status wv_machine_set_cartridge(wv_machine *m, const uint8_t *bytes, size_t size,
                                   bool autostart) {
    if (size > WV_ROM_SIZE) {
        return WV_ERROR_LIMIT;
    }
    uint8_t *cartridge = &m->memory.bytes[wv_rom_offset(&m->memory, WV_CARTRIDGE_ADDRESS)];
    memset(cartridge, WV_OPEN_BUS, WV_ROM_SIZE);
    if (size > 0) {
        memcpy(cartridge, bytes, size);
    }
    m->inputs.cart_pulses = autostart && size > 0;
    wv_pia_c1_changed(m, WV_PIA1_B);
    wv_target_map_changed(&m->target);
    return WV_OK;
}

int32_t wv_ram_address(const wv_machine *m, uint16_t address) {
    return wv_sam_ram_address(&m->sam, address);
}

uint8_t wv_peek_ram(const wv_machine *m, uint16_t ram_address) {
    return m->memory.bytes[wv_ram_offset(&m->memory, ram_address)];
}

wv_status wv_machine_load_ram(wv_machine *m, uint32_t address, const uint8_t *bytes, size_t size) {
    uint32_t ram_size = m->timing->info.ram_size;
    if (address > ram_size || size > ram_size - address) {
        return WV_ERROR_LIMIT;
    }
    wv_video_catch_up(m);
    for (size_t done = 0; done < size;) {
        size_t at = address + done;
        size_t part = (size_t)wv_earlier(size - done, WV_BANK_SIZE - at % WV_BANK_SIZE);
        memcpy(&m->memory.bytes[wv_ram_offset(&m->memory, at)], bytes + done, part);
        done += part;
    }
    wv_target_memory_loaded(&m->target);
    return WV_OK;
}

wv_location wv_memory_locate(const wv_machine *m, uint16_t address) {
    int32_t ram_address = wv_sam_ram_address(&m->sam, address);
    if (ram_address >= 0) {
        return (wv_location){WV_MEMORY_RAM, (uint32_t)ram_address, address, 0};
    }
    if (address < WV_CARTRIDGE_ADDRESS || address >= 0xFFE0) {
        uint32_t start = m->memory.second_rom_selected ? WV_ROM_SIZE : 0;
        return (wv_location){WV_MEMORY_SYSTEM_ROM, start + address % WV_ROM_SIZE, address, 0};
    }
    if (address < WV_IO_START) {
        return (wv_location){WV_MEMORY_CARTRIDGE, address % WV_ROM_SIZE, address, 0};
    }
    return (wv_location){WV_MEMORY_BUS, address, address, 0};
}

uint8_t wv_memory_peek_at(const wv_machine *m, wv_location location) {
    const wv_memory *memory = &m->memory;
    const uint8_t *rom = &memory->bytes[memory->bank_start[WV_BANK_ROM]];
    uint32_t offset = location.offset;
    switch (location.memory) {
    case WV_MEMORY_RAM:
        return offset <= UINT16_MAX ? wv_peek_ram(m, (uint16_t)offset) : WV_OPEN_BUS;
    case WV_MEMORY_SYSTEM_ROM:
        if (offset >= (memory->has_second_rom ? 2U : 1U) * WV_ROM_SIZE) {
            return WV_OPEN_BUS;
        }
        bool is_selected = (offset >= WV_ROM_SIZE) == memory->second_rom_selected;
        return (is_selected ? rom : memory->spare_rom)[offset % WV_ROM_SIZE];
    case WV_MEMORY_CARTRIDGE:
        return offset < WV_ROM_SIZE ? rom[WV_ROM_SIZE + offset] : WV_OPEN_BUS;
    default:
        return wv_peek(m, (uint16_t)offset);
    }
}
