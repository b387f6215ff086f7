#include "window/run/writers.h"

static void note_write(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    writers *log = context;
    if (access->ram_address >= 0) {
        log->by_ram_address[access->ram_address] =
            (last_write){access->ticks, access->instruction, access->address};
    }
}

void writers_attach(writers *log, wv_machine *machine) {
    log->observer = (wv_observer){.context = log, .write = note_write};
    wv_add_observer(machine, &log->observer);
}

void writers_forget_after(writers *log, uint64_t ticks) {
    for (size_t i = 0; i < LARGEST_RAM; i++) {
        if (log->by_ram_address[i].ticks > ticks) {
            log->by_ram_address[i].ticks = 0;
        }
    }
}
