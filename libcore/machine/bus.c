#include "machine/bus.h"

enum {
    SAM_START = 0xFFC0,
    VECTORS_START = 0xFFE0,
    ACIA_READY_TO_SEND = 0x10,
};

static bool is_pia_area(size_t address) {
    return address >= WV_IO_START && address < WV_FIRST_DEVICE_ADDRESS;
}

// The Dragon 64 keeps half of the PIAs' mirrors for its serial port.
static bool is_pia(const wv_machine *m, size_t address) {
    return is_pia_area(address) && ((address & 4) == 0 || m->model != WV_DRAGON64);
}

static wv_side side_at(size_t address) {
    return (wv_side)((address >> 4 & 2) | (address >> 1 & 1));
}

static bool is_device_area(size_t address) {
    return address >= WV_FIRST_DEVICE_ADDRESS && address <= WV_LAST_DEVICE_ADDRESS;
}

static uint8_t peek_acia(const wv_inputs *inputs, size_t address) {
    const uint8_t registers[] = {0, ACIA_READY_TO_SEND, inputs->acia_command, inputs->acia_control};
    return registers[address & 3];
}

uint8_t wv_peek(const wv_machine *m, uint16_t address) {
    int32_t ram_address = wv_sam_ram_address(&m->sam, address);
    if (ram_address >= 0) {
        return wv_peek_ram(m, (uint16_t)ram_address);
    }
    if (address < WV_IO_START || address >= VECTORS_START) {
        return m->memory.bytes[wv_rom_offset(&m->memory, address)];
    }
    if (is_pia(m, address)) {
        return wv_pia_peek(m, side_at(address), (address & 1) != 0);
    }
    if (address < WV_PIA1_START) {
        return peek_acia(&m->inputs, address);
    }
    return is_device_area(address) ? wv_devices_peek(m, address) : WV_OPEN_BUS;
}

uint8_t wv_bus_read(wv_machine *m, size_t address) {
    if (is_pia(m, address)) {
        wv_side side = side_at(address);
        return (address & 1) != 0 ? wv_pia_read_control(&m->pia[side], m->clock.ticks)
                                  : wv_pia_read_data(m, side);
    }
    if (is_device_area(address)) {
        return wv_devices_read(m, (uint16_t)address);
    }
    return wv_peek(m, (uint16_t)address);
}

static WV_NOINLINE void write_ram(wv_machine *m, uint32_t ram_address, uint8_t value) {
    if (ram_address < m->timing->info.ram_size) {
        wv_video_before_write(m, ram_address);
        m->memory.bytes[wv_ram_offset(&m->memory, ram_address)] = value;
    }
}

static void write_acia(wv_inputs *inputs, size_t address, uint8_t value) {
    if ((address & 3) == 2) {
        inputs->acia_command = value;
    } else if ((address & 3) == 3) {
        inputs->acia_control = value;
    }
}

void wv_bus_write(wv_machine *m, size_t address, uint8_t value) {
    if (address < WV_IO_START) {
        int32_t ram_address = wv_sam_ram_address(&m->sam, address);
        if (ram_address >= 0) {
            write_ram(m, (uint32_t)ram_address, value);
        }
    } else if (is_pia(m, address)) {
        if ((address & 1) != 0) {
            wv_pia_write_control(m, side_at(address), value);
        } else {
            wv_pia_write_data(m, side_at(address), value);
        }
    } else if (address < WV_PIA1_START) {
        write_acia(&m->inputs, address, value);
    } else if (is_device_area(address)) {
        wv_devices_write(m, (uint16_t)address, value);
    } else if (address >= SAM_START && address < VECTORS_START) {
        wv_sam_write(m, (unsigned)address);
    }
}

void wv_peek_bytes(const wv_machine *m, uint16_t address, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = wv_peek(m, (uint16_t)(address + i));
    }
}
