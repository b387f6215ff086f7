// Machines for tests. Any failure fails the test.
#ifndef TESTS_SUPPORT_MACHINES_H
#define TESTS_SUPPORT_MACHINES_H

#include <wyvern/machine.h>

// Reset, with the system ROM in the file at `path`.
wv_machine *test_machine_with_rom_file(wv_model model, const char *path);

#endif
