// The CPU alone, on a board with 32 KiB of RAM, a serial port at $A000 and a ROM at $FF00.
#include <wyvern/cpu.h>

#include <stdio.h>

typedef struct board {
    uint8_t ram[0x8000];
} board;

// clang-format off
static const uint8_t rom[256] = {
    0x8E, 0xFF, 0x0D, //       ldx   #text
    0xA6, 0x80,       // next  lda   ,x+
    0x27, 0x05,       //       beq   done
    0xB7, 0xA0, 0x00, //       sta   $A000
    0x20, 0xF7,       //       bra   next
    0x13,             // done  sync
    'h', 'e', 'l', 'l', 'o', '\n', 0,
    [0xFE] = 0xFF, 0x00, // the reset vector
};
// clang-format on

static uint8_t board_read(void *context, uint16_t address) {
    const board *b = context;
    return address < 0x8000 ? b->ram[address] : rom[address & 0xFF];
}

static void board_write(void *context, uint16_t address, uint8_t value) {
    board *b = context;
    if (address < 0x8000) {
        b->ram[address] = value;
    } else if (address == 0xA000) {
        putchar(value);
    }
}

int main(void) {
    static board b;
    wv_bus bus = {.context = &b, .read = board_read, .write = board_write};
    wv_cpu *cpu;
    if (wv_cpu_create(&bus, &cpu) != WV_OK) {
        return 1;
    }
    wv_cpu_reset(cpu);
    unsigned cycles = 0;
    while (wv_cpu_get_state(cpu) == WV_CPU_RUNNING) {
        cycles += (unsigned)wv_cpu_run(cpu, 1);
    }
    printf("%u cycles\n", cycles);
    wv_cpu_destroy(cpu);
    return 0;
}
