// Machines for tests. Any failure fails the test.
#ifndef TESTS_SUPPORT_MACHINES_H
#define TESTS_SUPPORT_MACHINES_H

#include <wyvern/machine.h>

// Reset, with the system ROM in the file at `path`.
wv_machine *test_machine_with_rom_file(wv_model model, const char *path);

// With no ROM, `source` assembled into RAM, PC at its first byte, S at $0400, interrupts masked,
// and the SAM set up for all the RAM. Without an `org`, the code is at TEST_CODE_ADDRESS.
enum { TEST_CODE_ADDRESS = 0x4000 };
wv_machine *test_machine_with_source(wv_model model, const char *source);

// A whole snapshot, which the caller frees.
uint8_t *test_snapshot(wv_machine *machine, size_t *size);

// Restores a snapshot of `from` into `to`.
void test_copy_machine(wv_machine *to, wv_machine *from);

void assert_same_machine(wv_machine *a, wv_machine *b);

#endif
