// The linker sends the library's allocations here, where they are counted and made to fail.
#include "exercise.h"
#include "support/test.h"

#include <wyvern/launch.h>
#include <wyvern/snapshot.h>
#include <wyvern/sound.h>

#include <stdlib.h>

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *old, size_t size) __asm__("__real_realloc");
void *wrap_malloc(size_t size) __asm__("__wrap_malloc");
void *wrap_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *wrap_realloc(void *old, size_t size) __asm__("__wrap_realloc");

static size_t allocations, allocated_bytes, failing_allocation;

static bool succeeds(size_t size) {
    allocated_bytes += size;
    return ++allocations != failing_allocation;
}

void *wrap_malloc(size_t size) {
    return succeeds(size) ? real_malloc(size) : NULL;
}

void *wrap_calloc(size_t count, size_t size) {
    return succeeds(count * size) ? real_calloc(count, size) : NULL;
}

void *wrap_realloc(void *old, size_t size) {
    return succeeds(size) ? real_realloc(old, size) : NULL;
}

static void fail_allocation(size_t number) {
    allocations = 0;
    allocated_bytes = 0;
    failing_allocation = number;
}

static wv_status exercise_shooter(uint64_t *hash) {
    return exercise_demo("shooter", WV_DRAGON32, 4, hash);
}

// LeakSanitizer checks that nothing is left behind.
static void every_failed_allocation_is_an_error_or_harmless(void **state) {
    (void)state;
    wv_status (*const exercises[])(uint64_t *) = {exercise_tools, exercise_shooter};
    for (size_t i = 0; i < COUNT_OF(exercises); i++) {
        uint64_t expected = 1;
        fail_allocation(0);
        assert_int_equal(exercises[i](&expected), WV_OK);
        size_t count = allocations;
        for (size_t number = 1; number <= count; number++) {
            uint64_t hash = 1;
            fail_allocation(number);
            wv_status status = exercises[i](&hash);
            if (status != WV_ERROR_MEMORY && (status != WV_OK || hash != expected)) {
                fail_msg("allocation %zu of exercise %zu: %s", number, i, wv_status_text(status));
            }
        }
    }
}

static void a_machine_is_one_small_block_and_running_allocates_nothing(void **state) {
    (void)state;
    static uint8_t snapshot[300000];
    wv_machine *machine;
    fail_allocation(0);
    assert_int_equal(wv_machine_create(WV_DRAGON64, &machine), WV_OK);
    assert_int_equal(allocations, 1);
    assert_in_range(allocated_bytes, 1, 660000);
    assert_int_equal(wv_launch_demo(machine, NULL, NULL), WV_OK);
    fail_allocation(0);
    assert_int_equal(wv_machine_set_sample_rate(machine, 48000), WV_OK);
    assert_int_equal(wv_run_fields(machine, 100), WV_STOP_DONE);
    size_t size = wv_snapshot_size(machine, WV_SNAPSHOT_WHOLE);
    assert_int_equal(wv_snapshot_save(machine, WV_SNAPSHOT_WHOLE, snapshot, sizeof snapshot),
                     WV_OK);
    assert_int_equal(wv_snapshot_restore(machine, snapshot, size, NULL), WV_OK);
    assert_int_equal(allocations, 0);
    wv_machine_destroy(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_failed_allocation_is_an_error_or_harmless),
        cmocka_unit_test(a_machine_is_one_small_block_and_running_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
