#include "machine/bus.h"

enum {
    SAM_START = 0xFFC0,
    CARTRIDGE_IO_END = 0xFF60,
    ACIA_READY_TO_SEND = 0x10,
};

static bool is_device_area(size_t address) {
    return address >= WV_FIRST_DEVICE_ADDRESS && address <= WV_LAST_DEVICE_ADDRESS;
}

static uint8_t peek_acia(const wv_inputs *inputs, size_t address) {
    const uint8_t registers[] = {0, ACIA_READY_TO_SEND, inputs->acia_command, inputs->acia_control};
    return registers[address & 3];
}

uint8_t wv_peek(const wv_machine *m, uint16_t address) {
    if (address < WV_IO_START) {
        return wv_memory_read(&m->memory, address);
    }
    if (address >= WV_VECTORS_START) {
        return wv_memory_read_vector(&m->memory, address);
    }
    if (wv_is_pia(m, address)) {
        return wv_pia_peek(m, wv_side_at(address), (address & 1) != 0);
    }
    if (address < WV_PIA1_START) {
        return peek_acia(&m->inputs, address);
    }
    return is_device_area(address) ? wv_devices_peek(m, address) : WV_OPEN_BUS;
}

uint8_t wv_bus_read_other(wv_machine *m, size_t address) {
    if (is_device_area(address)) {
        return wv_devices_read(m, (uint16_t)address);
    }
    return wv_peek(m, (uint16_t)address);
}

uint64_t wv_bus_steady_until(const wv_machine *m, size_t address) {
    if (wv_is_pia(m, address)) {
        return wv_pia_steady_until(m, wv_side_at(address), (address & 1) != 0);
    }
    return wv_devices_claim(&m->devices, (uint16_t)address) ? 0 : WV_NEVER;
}

static WV_NOINLINE void write_memory(wv_machine *m, size_t address, uint8_t value) {
    int32_t ram_address = wv_sam_ram_address(&m->sam, address);
    if (ram_address >= 0) {
        wv_video_before_write(m, (uint32_t)ram_address);
    }
    *wv_byte_at(m->memory.map.write_base[address >> WV_PAGE_BITS], address) = value;
}

// As on the Games Master Cartridge, the bank latch is at every even address of the cartridge's I/O.
static WV_NOINLINE void write_port(wv_machine *m, uint16_t address, uint8_t value) {
    if (wv_devices_claim(&m->devices, address)) {
        wv_devices_write(m, address, value);
    } else if (address < CARTRIDGE_IO_END && address % 2 == 0) {
        wv_memory_select_bank(m, value);
    } else {
        wv_note_port_write(m, address, value);
    }
}

static void write_acia(wv_inputs *inputs, size_t address, uint8_t value) {
    if ((address & 3) == 2) {
        inputs->acia_command = value;
    } else if ((address & 3) == 3) {
        inputs->acia_control = value;
    }
}

void wv_bus_write_other(wv_machine *m, size_t address, uint8_t value) {
    if (address < WV_IO_START) {
        write_memory(m, address, value);
    } else if (address < WV_PIA1_START) {
        write_acia(&m->inputs, address, value);
    } else if (is_device_area(address)) {
        write_port(m, (uint16_t)address, value);
    } else if (address >= SAM_START && address < WV_VECTORS_START) {
        wv_sam_write(m, (unsigned)address);
    }
}

uint8_t wv_bus_read_watched(wv_machine *m, size_t instruction, size_t address) {
    uint8_t value = wv_bus_read(m, address);
    wv_target_after_read(&m->target, instruction, address, value);
    return value;
}

void wv_bus_write_watched(wv_machine *m, size_t instruction, size_t address, uint8_t value) {
    wv_target_before_write(&m->target, instruction, address, value);
    wv_bus_write(m, address, value);
    wv_target_after_write(&m->target, instruction, address, value);
}

void wv_peek_bytes(const wv_machine *m, uint16_t address, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = wv_peek(m, (uint16_t)(address + i));
    }
}
