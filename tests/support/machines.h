// Machines for tests. Any failure fails the test.
#ifndef TESTS_SUPPORT_MACHINES_H
#define TESTS_SUPPORT_MACHINES_H

#include <wyvern/machine.h>

// Reset, with the system ROM in the file at `path`.
wv_machine *test_machine_with_rom_file(wv_model model, const char *path);

wv_machine *test_machine_with_source(wv_model model, const char *source);

// A whole snapshot, which the caller frees.
uint8_t *test_snapshot(wv_machine *machine, size_t *size);

// Restores a snapshot of `from` into `to`.
void test_copy_machine(wv_machine *to, wv_machine *from);

void assert_same_machine(wv_machine *a, wv_machine *b);

#endif
