#include "machine/machine.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEVICE_OFFSET_BITS = 24, // above these, a location on the bus has its device's number, from 1
};

void wv_memory_init(wv_machine *m) {
    wv_memory *memory = &m->memory;
    uint32_t ram_size = m->timing->info.ram_size;
    memset(&memory->ram[ram_size], WV_OPEN_BUS, WV_RAM_SIZE - ram_size);
    memset(memory->roms[0], WV_OPEN_BUS, WV_ROM_SIZE);
    memory->cartridge = memset(memory->one_bank, WV_OPEN_BUS, WV_ROM_SIZE);
    memory->cartridge_size = WV_ROM_SIZE;
    memset(&m->target.marks[WV_IO_START], WV_MARK_BUS, 0x10000 - WV_IO_START);
    wv_mark_seam(&m->target, WV_IO_START, true);
}

static size_t device_page_number(size_t address) {
    return (address - WV_CARTRIDGE_ADDRESS) / WV_PAGE_SIZE;
}

// The device that hides the cartridge at an address, or NULL.
static const wv_device_slot *slot_showing(const wv_devices *devices, size_t address) {
    for (unsigned i = 0; i < devices->count; i++) {
        if (devices->slots[i].pages[device_page_number(address)].mapping != WV_DEVICE_UNMAPPED) {
            return &devices->slots[i];
        }
    }
    return NULL;
}

typedef struct page {
    uint8_t *bytes;
    bool is_writable;
} page;

static page page_at(wv_machine *m, size_t address) {
    wv_memory *memory = &m->memory;
    int32_t ram_address = wv_sam_ram_address(&m->sam, address);
    if (ram_address >= 0) {
        return (page){&memory->ram[ram_address], (uint32_t)ram_address < m->timing->info.ram_size};
    }
    if (address < WV_CARTRIDGE_ADDRESS) {
        return (page){&memory->roms[memory->second_rom_selected][address % WV_ROM_SIZE], false};
    }
    const wv_device_slot *slot = slot_showing(&m->devices, address);
    if (slot != NULL) {
        wv_device_page shown = slot->pages[device_page_number(address)];
        return (page){slot->device->memory + shown.offset, shown.mapping == WV_DEVICE_RAM};
    }
    size_t offset = memory->cartridge_bank * (size_t)WV_ROM_SIZE + address % WV_ROM_SIZE;
    return (page){&memory->cartridge[offset], false};
}

static WV_NOINLINE void make_map(wv_machine *m, wv_map *map, unsigned key) {
    bool last_is_writable = false;
    map->key = key;
    map->seams = 0;
    for (size_t i = 0; i < WV_PAGES; i++) {
        size_t address = i * WV_PAGE_SIZE;
        page found = page_at(m, address);
        wv_page_base base = wv_base_of(found.bytes, address);
        if (i > 0 && (base != map->read_base[i - 1] || found.is_writable != last_is_writable)) {
            map->seams |= 1U << i;
        }
        map->read_base[i] = base;
        map->write_base[i] = found.is_writable ? base : wv_base_of(m->memory.lost_writes, address);
        last_is_writable = found.is_writable;
    }
}

static void mark_seams(wv_machine *m, unsigned seams) {
    unsigned changed = seams ^ m->memory.marked_seams;
    for (size_t i = 1; changed >> i != 0; i++) {
        if ((changed >> i & 1) != 0) {
            wv_mark_seam(&m->target, i * WV_PAGE_SIZE, (seams >> i & 1) != 0);
            m->slice.deadline = 0; // the present instruction may lie across it
        }
    }
    m->memory.marked_seams = seams;
}

void wv_memory_tidy(wv_machine *m) {
    mark_seams(m, m->memory.map.seams);
}

// Returns whether any page now reads from somewhere else, if a meter wants to know.
static bool set_pages(wv_machine *m) {
    wv_memory *memory = &m->memory;
    unsigned key = 1U << 16 | (m->sam.bits & WV_SAM_MAP_BITS) | memory->cartridge_bank;
    wv_map *map = &memory->recent_maps[key % WV_RECENT_MAPS];
    if (map->key != key) {
        make_map(m, map, key);
    }
    bool has_moved = m->target.meter != NULL &&
                     memcmp(map->read_base, memory->map.read_base, sizeof map->read_base) != 0;
    memory->map = *map;
    m->target.code_base = map->read_base[m->cpu.pc >> WV_PAGE_BITS]; // for the fast CPU
    mark_seams(m, memory->marked_seams | map->seams);
    return has_moved;
}

static void forget_maps(wv_machine *m) {
    for (size_t i = 0; i < WV_RECENT_MAPS; i++) {
        m->memory.recent_maps[i].key = 0;
    }
    m->slice.deadline = 0; // so that the fast CPU finds its code again
}

void wv_memory_switch(wv_machine *m) {
    if (set_pages(m)) {
        wv_target_map_changed(&m->target);
    }
}

void wv_memory_map(wv_machine *m) {
    forget_maps(m);
    wv_memory_switch(m);
}

void wv_memory_replaced(wv_machine *m) {
    forget_maps(m);
    set_pages(m);
    wv_target_map_changed(&m->target);
}

void wv_memory_select_rom(wv_machine *m, bool second) {
    if (m->memory.has_second_rom && second != m->memory.second_rom_selected) {
        m->memory.second_rom_selected = second;
        wv_memory_replaced(m); // the vectors move even where no page does
    }
}

void wv_memory_select_bank(wv_machine *m, unsigned bank) {
    bank &= (m->memory.cartridge_size - 1) / WV_ROM_SIZE;
    if (bank != m->memory.cartridge_bank) {
        m->memory.cartridge_bank = (uint8_t)bank;
        wv_memory_switch(m);
    }
}

wv_status wv_machine_set_rom(wv_machine *m, const uint8_t *bytes, size_t size) {
    wv_memory *memory = &m->memory;
    bool has_second = size == 2 * (size_t)WV_ROM_SIZE && m->model == WV_DRAGON64;
    if (size != WV_ROM_SIZE && size != WV_ROM_SIZE / 2 && !has_second) {
        return WV_ERROR_INPUT;
    }
    size_t first_size = has_second ? WV_ROM_SIZE : size;
    memset(memory->roms[0], WV_OPEN_BUS, WV_ROM_SIZE);
    memcpy(&memory->roms[0][WV_ROM_SIZE - first_size], bytes, first_size);
    if (has_second) {
        memcpy(memory->roms[1], bytes + WV_ROM_SIZE, WV_ROM_SIZE);
    }
    memory->is_rom_guarded = false;
    memory->has_second_rom = has_second;
    memory->second_rom_selected = false;
    wv_wiring_drive(m, WV_PIA1_B);
    wv_memory_replaced(m);
    return WV_OK;
}

void wv_machine_guard_rom(wv_machine *m, const uint8_t *entries) {
    m->memory.is_rom_guarded = entries != NULL;
    if (entries != NULL) {
        memcpy(m->memory.rom_entries, entries, sizeof m->memory.rom_entries);
    }
}

uint8_t *wv_memory_cartridge_room(wv_memory *memory, size_t size) {
    if (size > WV_ROM_SIZE && memory->banks == NULL) {
        memory->banks = malloc(WV_MAX_CARTRIDGE_SIZE);
    }
    return size > WV_ROM_SIZE ? memory->banks : memory->one_bank;
}

wv_status wv_machine_set_cartridge(wv_machine *m, const uint8_t *bytes, size_t size,
                                   bool autostart) {
    wv_memory *memory = &m->memory;
    if (size > WV_MAX_CARTRIDGE_SIZE) {
        return WV_ERROR_LIMIT;
    }

    // The image is on the smallest chip that holds it, which ignores the address lines above it.
    uint32_t chip_size = size == 0 ? WV_ROM_SIZE : WV_SMALLEST_CARTRIDGE;
    while (chip_size < size) {
        chip_size *= 2;
    }
    uint8_t *room = wv_memory_cartridge_room(memory, size);
    if (room == NULL) {
        return WV_ERROR_MEMORY;
    }
    memory->cartridge = memset(room, WV_OPEN_BUS, chip_size);
    if (size > 0) {
        memcpy(memory->cartridge, bytes, size);
    }
    for (size_t at = chip_size; at < WV_ROM_SIZE; at += chip_size) {
        memcpy(&memory->cartridge[at], memory->cartridge, chip_size);
    }
    memory->cartridge_size = chip_size;
    memory->cartridge_bank = 0;
    m->inputs.cart_pulses = autostart && size > 0;
    wv_pia_c1_changed(m, WV_PIA1_B);
    wv_memory_replaced(m);
    return WV_OK;
}

int32_t wv_ram_address(const wv_machine *m, uint16_t address) {
    return wv_sam_ram_address(&m->sam, address);
}

uint8_t wv_peek_ram(const wv_machine *m, uint16_t ram_address) {
    return m->memory.ram[ram_address];
}

void wv_peek_ram_bytes(const wv_machine *m, uint16_t ram_address, uint8_t *bytes, size_t size) {
    size_t ram_size = m->timing->info.ram_size;
    for (size_t done = 0, count; done < size; done += count) {
        size_t at = (ram_address + done) % ram_size;
        count = (size_t)wv_earlier(size - done, ram_size - at);
        memcpy(bytes + done, &m->memory.ram[at], count);
    }
}

wv_status wv_machine_load_ram(wv_machine *m, uint32_t address, const uint8_t *bytes, size_t size) {
    uint32_t ram_size = m->timing->info.ram_size;
    if (address > ram_size || size > ram_size - address) {
        return WV_ERROR_LIMIT;
    }
    if (size > 0) {
        wv_video_catch_up(m);
        memcpy(&m->memory.ram[address], bytes, size);
        wv_target_give_ram(&m->target, address, size);
        wv_target_memory_loaded(&m->target);
    }
    return WV_OK;
}

wv_location wv_memory_locate(const wv_machine *m, uint16_t address) {
    const wv_memory *memory = &m->memory;
    int32_t ram_address = wv_sam_ram_address(&m->sam, address);
    if (ram_address >= 0) {
        return (wv_location){WV_MEMORY_RAM, (uint32_t)ram_address, address, 0};
    }
    if (address < WV_CARTRIDGE_ADDRESS || address >= WV_VECTORS_START) {
        uint32_t start = memory->second_rom_selected ? WV_ROM_SIZE : 0;
        return (wv_location){WV_MEMORY_SYSTEM_ROM, start + address % WV_ROM_SIZE, address, 0};
    }
    if (address >= WV_IO_START) {
        return (wv_location){WV_MEMORY_BUS, address, address, 0};
    }
    const wv_device_slot *slot = slot_showing(&m->devices, address);
    if (slot != NULL) {
        uint32_t number = (uint32_t)(slot - m->devices.slots) + 1;
        uint32_t offset = slot->pages[device_page_number(address)].offset + address % WV_PAGE_SIZE;
        return (wv_location){WV_MEMORY_BUS, number << DEVICE_OFFSET_BITS | offset, address, 0};
    }
    uint32_t offset = memory->cartridge_bank * (uint32_t)WV_ROM_SIZE + address % WV_ROM_SIZE;
    return (wv_location){WV_MEMORY_CARTRIDGE, offset & (memory->cartridge_size - 1), address, 0};
}

static uint8_t peek_at_bus(const wv_machine *m, uint32_t offset) {
    uint32_t number = offset >> DEVICE_OFFSET_BITS;
    if (number == 0 || number > m->devices.count) {
        return offset <= UINT16_MAX ? wv_peek(m, (uint16_t)offset) : WV_OPEN_BUS;
    }
    const wv_device *device = m->devices.slots[number - 1].device;
    offset %= 1U << DEVICE_OFFSET_BITS;
    return offset < device->memory_size ? device->memory[offset] : WV_OPEN_BUS;
}

uint8_t wv_memory_peek_at(const wv_machine *m, wv_location location) {
    const wv_memory *memory = &m->memory;
    uint32_t offset = location.offset;
    switch (location.memory) {
    case WV_MEMORY_RAM:
        return offset < WV_RAM_SIZE ? memory->ram[offset] : WV_OPEN_BUS;
    case WV_MEMORY_SYSTEM_ROM:
        return offset / WV_ROM_SIZE <= (memory->has_second_rom ? 1U : 0U)
                   ? memory->roms[offset / WV_ROM_SIZE][offset % WV_ROM_SIZE]
                   : WV_OPEN_BUS;
    case WV_MEMORY_CARTRIDGE:
        return offset < memory->cartridge_size || offset < WV_ROM_SIZE ? memory->cartridge[offset]
                                                                       : WV_OPEN_BUS;
    default:
        return peek_at_bus(m, offset);
    }
}
