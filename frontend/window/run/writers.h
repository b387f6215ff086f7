// The last write to each byte of RAM.
#ifndef WINDOW_RUN_WRITERS_H
#define WINDOW_RUN_WRITERS_H

#include <wyvern/debug.h>

enum { LARGEST_RAM = 0x10000 };

typedef struct last_write {
    uint64_t ticks; // 0 if none is known
    uint16_t instruction;
    uint16_t address; // as the CPU gave it
} last_write;

typedef struct writers {
    wv_observer observer;
    last_write by_ram_address[LARGEST_RAM];
} writers;

// `log` starts zeroed, and must outlast the machine.
void writers_attach(writers *log, wv_machine *machine);

// For a machine that has gone back in time.
void writers_forget_after(writers *log, uint64_t ticks);

#endif
