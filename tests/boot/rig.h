// A machine that has just started, for calling the system ROM's routines.
//
// The tests hold for BASIC too. To check that, name a 16 KiB dump in WYVERN_DRAGON_ROM (a Dragon
// 32's) or WYVERN_COCO_ROM.
#ifndef TESTS_BOOT_RIG_H
#define TESTS_BOOT_RIG_H

#include "support/test.h"

#include <wyvern/debug.h>
#include <wyvern/launch.h>

enum { CURSOR = 0x88, TIMER = 0x112, SCREEN = 0x400, SPARE = 0x3000 };

// Registers, as bits.
enum { REG_A = 1, REG_B = 2, REG_D = 3, REG_X = 4, REG_Y = 8, REG_U = 16 };

typedef struct routine {
    uint16_t dragon, coco; // $A000 to $A00C are vectors
    unsigned results, spoils;
} routine;

extern wv_machine *machine;
extern bool is_coco, is_real_basic;

int rig_set_up(void **state);
int rig_tear_down(void **state);
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

// Runs the tests on each model, and returns the number that failed.
int rig_run(const struct CMUnitTest *tests, size_t count);

uint16_t peek_word(uint16_t address);
void poke_word(uint16_t address, uint16_t value);
void poke_text(uint16_t address, const char *text);
void assert_text(uint16_t address, const char *text);

// Sets up a call from RAM, as a program makes it, with known values in the other registers.
void begin_call(routine called, uint16_t d, uint16_t x);

// Runs to the return, checks which registers have changed, and gives them.
wv_registers end_call(void);

wv_registers call(routine called, uint16_t d, uint16_t x);

// What `begin_call` puts in U, and what to pass for a register that a routine does not read.
enum { U_BUFFER = 0x3800, ANY_D = 0x6B73, ANY_X = 0x3456 };

#endif
