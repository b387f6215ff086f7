// The samples, measured against the Fourier series of the square wave that the guest makes.
#include "machine/rig.h"

#include <wyvern/sound.h>

#include <math.h>
#include <stdio.h>

enum { RATE = 44100, SAMPLES = 8192, CRYSTAL = 14318180 };

static const double pi = 3.14159265358979;

// Each half period is 13 + 5 * delay cycles.
static wv_machine *square_wave(unsigned port, unsigned bits, unsigned delay) {
    char source[200];
    snprintf(source, sizeof source,
             "half eora #%u\n sta %u\n ldb #%u\nwait decb\n bne wait\n jmp half", bits, port,
             delay);
    wv_machine *machine = test_machine_with_source(WV_DRAGON32, source);
    set_up_port(machine, KEY_ROWS, 0x00, C2_LOW);
    set_up_port(machine, KEY_COLUMNS, 0xFF, C2_LOW);
    set_up_port(machine, DAC, 0xFC, C2_LOW);
    set_up_port(machine, VDG_MODE, 0xFA, C2_HIGH);
    assert_int_equal(wv_machine_set_sample_rate(machine, RATE), WV_OK);
    return machine;
}

static double pitch_of(unsigned delay) {
    return CRYSTAL / 16.0 / (2 * (13 + 5 * delay));
}

// Once the DC offset has died away.
static const int16_t *record(wv_machine *machine) {
    static int16_t samples[SAMPLES];
    wv_run_fields(machine, 20);
    wv_machine_read_sound(machine, samples, SAMPLES);
    for (size_t count = 0; count < SAMPLES;) {
        wv_run_fields(machine, 1);
        count += wv_machine_read_sound(machine, samples + count, SAMPLES - count);
    }
    wv_machine_destroy(machine);
    return samples;
}

static double amplitude_at(const int16_t *samples, double hertz) {
    double real = 0;
    double imaginary = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double windowed = samples[i] * (1 - cos(2 * pi * i / SAMPLES));
        real += windowed * cos(2 * pi * hertz * i / RATE);
        imaginary += windowed * sin(2 * pi * hertz * i / RATE);
    }
    return 2 * hypot(real, imaginary) / SAMPLES;
}

static void a_square_wave_has_its_harmonics_and_no_aliases(void **state) {
    (void)state;
    enum { DELAY = 20 };
    const unsigned outputs[][2] = {{DAC, 0xFC}, {VDG_MODE, 0x02}};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const int16_t *samples = record(square_wave(outputs[i][0], outputs[i][1], DELAY));
        double fundamental = amplitude_at(samples, pitch_of(DELAY));
        assert_true(fundamental > 3000);
        assert_true(fabs(amplitude_at(samples, 3 * pitch_of(DELAY)) / fundamental - 1.0 / 3) <
                    0.01);

        // Plain sampling would fold these back at 1/7 of the fundamental and so on; ask for -70 dB.
        for (unsigned harmonic = 7; harmonic < 60; harmonic += 2) {
            assert_true(amplitude_at(samples, harmonic * pitch_of(DELAY)) < fundamental / 3000);
        }
    }
}

static void assert_silent(const int16_t *samples) {
    for (size_t i = 0; i < SAMPLES; i++) {
        assert_int_equal(samples[i], 0);
    }
}

static void the_dac_is_silent_unless_selected_and_enabled(void **state) {
    (void)state;
    wv_machine *machine = square_wave(DAC, 0xFC, 20);
    wv_poke(machine, VDG_MODE + 1, C2_LOW);
    assert_silent(record(machine));

    machine = square_wave(DAC, 0xFC, 20);
    wv_poke(machine, KEY_ROWS + 1, C2_HIGH);
    assert_silent(record(machine));
}

static void samples_keep_exact_time(void **state) {
    (void)state;
    static int16_t samples[WV_SOUND_CAPACITY];
    wv_machine *machine = square_wave(DAC, 0xFC, 99);
    uint64_t count = 0;
    for (int field = 0; field < 300; field++) {
        wv_run_fields(machine, 1);
        count += wv_machine_read_sound(machine, samples, COUNT_OF(samples));
    }
    assert_int_equal(count, wv_machine_ticks(machine) * RATE / CRYSTAL);

    wv_run_fields(machine, 50);
    assert_int_equal(wv_machine_read_sound(machine, samples, COUNT_OF(samples)), WV_SOUND_CAPACITY);
    assert_int_equal(wv_machine_set_sample_rate(machine, WV_MAX_SAMPLE_RATE + 1),
                     WV_ERROR_ARGUMENT);
    wv_machine_destroy(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_square_wave_has_its_harmonics_and_no_aliases),
        cmocka_unit_test(the_dac_is_silent_unless_selected_and_enabled),
        cmocka_unit_test(samples_keep_exact_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
