// Uses every part of the library, through its public headers and with nothing but libc.
#ifndef TESTS_LIBRARY_EXERCISE_H
#define TESTS_LIBRARY_EXERCISE_H

#include <wyvern/machine.h>

// Each folds all that it makes into `*hash`, frees what it allocated, and gives the first failure.

// Runs, profiles, saves and restores a built-in demo.
wv_status exercise_demo(const char *name, wv_model model, uint32_t fields, uint64_t *hash);

// Compiles a sprite, assembles it, reads the results back as files, and times the code.
wv_status exercise_tools(uint64_t *hash);

void hash_bytes(uint64_t *hash, const void *bytes, size_t size);

#endif
