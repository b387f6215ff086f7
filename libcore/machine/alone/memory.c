#include "machine/alone/alone.h"

static uint8_t *writable_byte(const wv_cpu *cpu, size_t address) {
    uint8_t *page = cpu->writable[address / WV_CPU_PAGE_SIZE];
    return page != NULL ? page + address % WV_CPU_PAGE_SIZE : NULL;
}

static const uint8_t *readable_byte(const wv_cpu *cpu, size_t address) {
    const uint8_t *page = cpu->readable[address / WV_CPU_PAGE_SIZE];
    return page != NULL ? page + address % WV_CPU_PAGE_SIZE : NULL;
}

// The lines are left a cycle behind, so that what a callback does to them counts for its own cycle.
static void begin_cycle(wv_cpu *cpu) {
    wv_alone_follow_lines(cpu);
    wv_alone_set_clock(cpu, cpu->clock.cycles + 1);
}

uint8_t wv_alone_read(wv_cpu *cpu, size_t address) {
    const uint8_t *byte = readable_byte(cpu, address);
    begin_cycle(cpu);
    return byte != NULL ? *byte : cpu->bus.read(cpu->bus.context, (uint16_t)address);
}

void wv_alone_write(wv_cpu *cpu, size_t address, uint8_t value) {
    begin_cycle(cpu);
    wv_target_poke(&cpu->target, (uint16_t)address, value);
}

uint8_t wv_alone_peek(const wv_target *target, uint16_t address) {
    const wv_bus *bus = &target->alone->bus;
    const uint8_t *byte = readable_byte(target->alone, address);
    if (byte != NULL) {
        return *byte;
    }
    return target->alone->peek(bus->context, address);
}

void wv_alone_poke(wv_target *target, uint16_t address, uint8_t value) {
    const wv_bus *bus = &target->alone->bus;
    uint8_t *byte = writable_byte(target->alone, address);
    if (byte != NULL) {
        *byte = value;
    } else {
        bus->write(bus->context, address, value);
    }
}

wv_location wv_alone_locate(const wv_target *target, uint16_t address) {
    wv_page page = target->alone->pages[address / WV_CPU_PAGE_SIZE];
    uint32_t offset =
        page.memory == WV_MEMORY_BUS ? address : page.offset + address % WV_CPU_PAGE_SIZE;
    return (wv_location){.memory = page.memory, .offset = offset, .address = address};
}

uint8_t wv_alone_peek_at(const wv_target *target, wv_location location) {
    const wv_cpu *cpu = target->alone;
    switch (location.memory) {
    case WV_MEMORY_RAM:
        return location.offset < cpu->ram_size ? cpu->ram[location.offset] : 0xFF;
    case WV_MEMORY_SYSTEM_ROM:
        return location.offset < cpu->rom_size ? cpu->rom[location.offset] : 0xFF;
    case WV_MEMORY_BUS:
        return wv_alone_peek(target, (uint16_t)location.offset);
    default:
        return 0xFF;
    }
}

static size_t size_of(const wv_cpu *cpu, wv_memory_kind memory) {
    return memory == WV_MEMORY_RAM          ? cpu->ram_size
           : memory == WV_MEMORY_SYSTEM_ROM ? cpu->rom_size
                                            : 0;
}

bool wv_alone_page_exists(const wv_cpu *cpu, wv_page page) {
    return page.memory == WV_MEMORY_BUS ||
           (uint64_t)page.offset + WV_CPU_PAGE_SIZE <= size_of(cpu, page.memory);
}

void wv_alone_set_pages(wv_cpu *cpu, size_t first, size_t count, const wv_page *pages) {
    bool changed = false;
    for (size_t i = first; i < first + count; i++) {
        wv_page page = pages[i - first];
        if (page.memory == cpu->pages[i].memory && page.offset == cpu->pages[i].offset) {
            continue;
        }
        changed = true;
        cpu->pages[i] = page;
        cpu->writable[i] = page.memory == WV_MEMORY_RAM ? cpu->ram + page.offset : NULL;
        cpu->readable[i] =
            page.memory == WV_MEMORY_SYSTEM_ROM ? cpu->rom + page.offset : cpu->writable[i];
    }
    if (changed) {
        cpu->deadline = 0;
        wv_target_map_changed(&cpu->target);
    }
}

wv_status wv_cpu_map(wv_cpu *cpu, uint16_t address, size_t size, wv_memory_kind memory,
                     size_t offset) {
    size_t available = size_of(cpu, memory);
    bool is_bus = memory == WV_MEMORY_BUS;
    if (address % WV_CPU_PAGE_SIZE != 0 || size % WV_CPU_PAGE_SIZE != 0 ||
        size > 0x10000U - address ||
        (!is_bus && (offset > available || size > available - offset))) {
        return WV_ERROR_ARGUMENT;
    }
    wv_page pages[WV_CPU_PAGES];
    size_t count = size / WV_CPU_PAGE_SIZE;
    for (size_t i = 0; i < count; i++) {
        pages[i] = (wv_page){memory, is_bus ? 0 : (uint32_t)(offset + i * WV_CPU_PAGE_SIZE)};
    }
    wv_alone_set_pages(cpu, address / WV_CPU_PAGE_SIZE, count, pages);
    return WV_OK;
}

wv_status wv_cpu_set_memory(wv_cpu *cpu, uint8_t *ram, size_t ram_size, const uint8_t *rom,
                            size_t rom_size) {
    if (ram_size > WV_CPU_MAX_MEMORY || rom_size > WV_CPU_MAX_MEMORY) {
        return WV_ERROR_LIMIT;
    }
    wv_cpu_map(cpu, 0, 0x10000, WV_MEMORY_BUS, 0);
    cpu->ram = ram;
    cpu->ram_size = ram_size;
    cpu->rom = rom;
    cpu->rom_size = rom_size;
    return WV_OK;
}
