// Pacing and sound, against simulated clocks.
#include "support/test.h"

#include "window/host/pacer.h"
#include "window/host/sound_queue.h"

#include <stdlib.h>

enum {
    DEVICE_BUFFER = 1024,
    TRIANGLE_STEP = 100,
    TRIANGLE_PEAK = 20000,
};

static const double FIELD = 0.02;

static void late_wakes_do_not_slow_the_clock(void **state) {
    (void)state;
    pacer clock;
    pacer_start(&clock, 0);
    uint64_t seed = 1;
    int fields = 0;
    double now = 0;
    while (now < 3600) {
        now = clock.next + (test_random(&seed) % 50 + 0.5) / 1000;
        fields += pacer_take(&clock, now, FIELD);
    }
    assert_int_equal(fields, (int)(now / FIELD) + 1);
    assert_int_equal(pacer_take(&clock, now, FIELD), 0);
    assert_int_equal(pacer_take(&clock, now + 60, FIELD), 1); // a laptop's lid was shut
}

typedef struct player {
    sound_queue queue;
    int level, slope; // of a triangle wave
    double owed;      // a fraction of a sample
    int last, largest_step;
    bool ran_dry;
} player;

static void make_field(player *self) {
    int16_t samples[DEVICE_BUFFER];
    self->owed += sound_queue_rate(&self->queue) * FIELD;
    size_t count = (size_t)self->owed;
    self->owed -= (double)count;
    for (size_t i = 0; i < count; i++) {
        self->slope = abs(self->level + self->slope) > TRIANGLE_PEAK ? -self->slope : self->slope;
        samples[i] = (int16_t)(self->level += self->slope);
    }
    sound_queue_add(&self->queue, samples, count);
}

static void play_buffer(player *self) {
    int16_t samples[DEVICE_BUFFER];
    bool was_flowing = self->queue.flowing;
    sound_queue_play(&self->queue, samples, DEVICE_BUFFER);
    self->ran_dry |= was_flowing && !self->queue.flowing;
    for (size_t i = 0; i < DEVICE_BUFFER; self->last = samples[i++]) {
        int step = abs(samples[i] - self->last);
        self->largest_step = step > self->largest_step ? step : self->largest_step;
    }
}

static void sound_follows_a_device_that_runs_fast_or_slow(void **state) {
    (void)state;
    for (int error = -1; error <= 1; error++) {
        player self = {.slope = TRIANGLE_STEP};
        double buffer_time = DEVICE_BUFFER / (SOUND_RATE * (1 + error * 0.002));
        uint64_t seed = 1;
        for (int field = 0, buffer = 0; field < 10000; field++) {
            double now = field * FIELD + test_random(&seed) % 5 / 1000.0;
            for (; buffer * buffer_time < now; buffer++) {
                play_buffer(&self);
            }
            make_field(&self);
            assert_in_range(self.queue.count, 0, SOUND_RATE / 10);
        }
        assert_false(self.ran_dry);
        assert_in_range(self.largest_step, TRIANGLE_STEP, 2 * TRIANGLE_STEP);
    }
}

static void sound_fades_out_and_in_at_a_pause_or_a_stall(void **state) {
    (void)state;
    player self = {.slope = TRIANGLE_STEP};
    for (int fields = 4; fields < 40; fields++) {
        for (int i = 0; i < fields; i++) {
            make_field(&self);
        }
        for (int i = 0; i < 20; i++) {
            play_buffer(&self);
        }
        assert_int_equal(self.last, 0);
    }
    assert_true(self.ran_dry);
    assert_in_range(self.largest_step, TRIANGLE_STEP, 3 * TRIANGLE_STEP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_wakes_do_not_slow_the_clock),
        cmocka_unit_test(sound_follows_a_device_that_runs_fast_or_slow),
        cmocka_unit_test(sound_fades_out_and_in_at_a_pause_or_a_stall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
