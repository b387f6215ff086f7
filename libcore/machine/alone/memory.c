#include "machine/alone/alone.h"

uint8_t wv_alone_read_data(wv_cpu *cpu, size_t instruction, size_t address) {
    uint8_t value = wv_alone_read(cpu, address);
    wv_target_after_read(&cpu->target, instruction, address, value);
    return value;
}

void wv_alone_write_data(wv_cpu *cpu, size_t instruction, size_t address, uint8_t value) {
    wv_alone_set_clock(cpu, cpu->clock.cycles + 1);
    wv_target_before_write(&cpu->target, instruction, address, value);
    wv_alone_poke(&cpu->target, (uint16_t)address, value);
    wv_target_after_write(&cpu->target, instruction, address, value);
}

uint8_t wv_alone_peek(const wv_target *target, uint16_t address) {
    const wv_cpu *cpu = target->alone;
    if (wv_alone_is_mapped(cpu, address)) {
        return *wv_byte_at(cpu->bases[address >> WV_CPU_PAGE_BITS], address);
    }
    return cpu->peek(cpu->bus.context, address);
}

void wv_alone_poke(wv_target *target, uint16_t address, uint8_t value) {
    const wv_cpu *cpu = target->alone;
    size_t page = address >> WV_CPU_PAGE_BITS;
    if (cpu->pages[page].memory == WV_MEMORY_RAM) {
        *wv_byte_at(cpu->bases[page], address) = value;
    } else {
        cpu->bus.write(cpu->bus.context, address, value);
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

static void set_page(wv_cpu *cpu, size_t number, wv_page page) {
    size_t start = number * WV_CPU_PAGE_SIZE;
    bool is_bus = page.memory == WV_MEMORY_BUS;
    if (is_bus == wv_alone_is_mapped(cpu, start)) {
        for (size_t i = 0; i < WV_CPU_PAGE_SIZE; i++) {
            wv_target_mark(&cpu->target, start + i, WV_MARK_BUS, is_bus);
        }
    }
    const uint8_t *memory = page.memory == WV_MEMORY_RAM ? cpu->ram : cpu->rom;
    cpu->bases[number] = is_bus ? 0 : wv_base_of(memory + page.offset, start);
    cpu->pages[number] = page;
}

void wv_alone_set_pages(wv_cpu *cpu, size_t first, size_t count, const wv_page *pages) {
    bool changed = false;
    for (size_t i = first; i < first + count; i++) {
        wv_page page = pages[i - first];
        if (page.memory != cpu->pages[i].memory || page.offset != cpu->pages[i].offset) {
            changed = true;
            set_page(cpu, i, page);
        }
    }
    if (!changed) {
        return;
    }
    for (size_t i = first > 0 ? first : 1; i <= first + count && i < WV_CPU_PAGES; i++) {
        bool is_seam =
            cpu->bases[i] != cpu->bases[i - 1] || cpu->pages[i].memory != cpu->pages[i - 1].memory;
        if (is_seam != ((cpu->target.marks[i * WV_CPU_PAGE_SIZE] & WV_MARK_SEAM) != 0)) {
            wv_mark_seam(&cpu->target, i * WV_CPU_PAGE_SIZE, is_seam);
        }
    }
    cpu->deadline = 0;
    wv_target_map_changed(&cpu->target);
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
