// Real instructions that fit a rule, and what the matcher makes of them.
#ifndef TESTS_ADVICE_INSTANCES_H
#define TESTS_ADVICE_INSTANCES_H

#include "optimise/advice/rewrites/rules.h"

// The rule's instructions end at AFTER. Its branches go to FAR, where a few rules need more code.
enum { CODE_START = 0x4000, AFTER = 0x4080, FAR = 0x4090, BEYOND = 0x40A0, CODE_SIZE = 0x100 };

typedef struct build {
    char text[600];
    uint8_t bytes[CODE_SIZE + WV_LONGEST_INSTRUCTION];
    uint16_t start;
} build;

typedef struct instance {
    build old, new;
    wv_register_set spoils, reads;
    bool reads_memory;
    int64_t cycles; // that it claims to save, when no branch is taken
    int bytes;
    value given[VALUE_COUNT];
} instance;

// Picks operands at random. False if they do not assemble, or the rule does not take them.
bool make_instance(const pattern *tried, uint64_t *random, instance *made);

#endif
