// cmocka, with the headers that it expects to find included before it.
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A whole file, followed by a NUL that `size` leaves out. Fails the test if it cannot be read.
// The caller frees it. `size` may be NULL.
void *test_read_file(const char *path, size_t *size);

// The next number of a seeded sequence (splitmix64) that is the same on every host.
static inline uint32_t test_random(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return (uint32_t)(mixed >> 32);
}

#endif
