#include "machine/machine.h"

enum {
    DAC_STEP = 224, // the full swing and the one-bit output together stay clear of clipping
    ONE_BIT_LEVEL = 6000,
    UNIT = 1 << 14, // the height of the tabulated step
    EXTRA_SCALE = 1 << 12,
    DC_CUTOFF_HERTZ = 16,
};

// A point that goes round the unit circle, in fixed point.
typedef struct rotor {
    int64_t cos, sin;
} rotor;

#define ONE ((int64_t)1 << 30)

static rotor turn(rotor from, rotor by) {
    return (rotor){(from.cos * by.cos - from.sin * by.sin) / ONE,
                   (from.sin * by.cos + from.cos * by.sin) / ONE};
}

// The step is the running sum of a sinc that cuts off at 0.41 of the sample rate, under a Blackman
// window. That is 70 dB down by half the sample rate.
static void tabulate_step(int16_t *shape) {
    enum { MIDDLE = WV_STEP_POINTS / 2 };
    const rotor sinc_turn = {1070264359, 86346437};  // 2 pi x 0.41 / WV_STEP_PHASES
    const rotor window_turn = {1073721611, 6588356}; // pi / MIDDLE
    rotor sinc = {ONE, 0};
    rotor window = {ONE, 0};
    int64_t sums[MIDDLE + 1] = {0};
    int64_t last_height = sinc_turn.sin;
    for (int point = 1; point <= MIDDLE; point++) {
        sinc = turn(sinc, sinc_turn);
        window = turn(window, window_turn);
        int64_t weight = (42 * ONE + 50 * window.cos + 8 * turn(window, window).cos) / 100;
        int64_t height = sinc.sin / point * weight / ONE;
        sums[point] = sums[point - 1] + last_height + height;
        last_height = height;
    }
    for (int point = 0; point <= MIDDLE; point++) {
        int64_t rise = sums[point] * (UNIT / 2) / sums[MIDDLE];
        shape[MIDDLE + point] = (int16_t)(UNIT / 2 + rise);
        shape[MIDDLE - point] = (int16_t)(UNIT / 2 - rise);
    }
    shape[WV_STEP_POINTS + 1] = UNIT;
}

static int32_t clamp(int64_t value, int32_t limit) {
    return (int32_t)(value > limit ? limit : value < -limit ? -limit : value);
}

static void make_sample(wv_machine *m, int32_t decay_samples) {
    wv_sound *sound = &m->sound;
    int32_t *rise = &sound->rises[sound->next_rise];
    sound->next_rise = (sound->next_rise + 1) % WV_STEP_SAMPLES;

    // The output leaks towards zero, as it does through the machine's coupling capacitor.
    int64_t output = (int64_t)sound->output - sound->output / decay_samples + *rise;
    sound->output = clamp(output, INT16_MAX * EXTRA_SCALE);
    *rise = 0;

    m->samples.queue[(m->samples.queue_start + m->samples.queue_size) % WV_SOUND_CAPACITY] =
        (int16_t)(sound->output / EXTRA_SCALE);
    if (m->samples.queue_size < WV_SOUND_CAPACITY) {
        m->samples.queue_size++;
    } else {
        m->samples.queue_start = (m->samples.queue_start + 1) % WV_SOUND_CAPACITY;
    }
}

static void make_samples(wv_machine *m) {
    wv_sound *sound = &m->sound;
    uint32_t ticks_per_second = m->timing->info.ticks_per_second;
    int32_t decay_samples = (int32_t)(sound->rate * 10 / (63 * DC_CUTOFF_HERTZ));
    uint64_t fraction = sound->fraction + (m->clock.ticks - sound->ticks) * sound->rate;
    for (; fraction >= ticks_per_second; fraction -= ticks_per_second) {
        make_sample(m, decay_samples);
    }
    sound->fraction = (uint32_t)fraction;
    sound->ticks = m->clock.ticks;
}

static void add_step(wv_machine *m, int32_t height) {
    enum { BLEND = 256 };
    wv_sound *sound = &m->sound;
    uint32_t ticks_per_second = m->timing->info.ticks_per_second;
    uint64_t until_sample = ticks_per_second - sound->fraction;
    uint32_t position = (uint32_t)(until_sample * WV_STEP_PHASES * BLEND / ticks_per_second);
    const int16_t *shape = &m->samples.step_shape[position / BLEND];
    int32_t blend = (int32_t)(position % BLEND);
    int32_t reached = 0;
    for (unsigned i = 0; i < WV_STEP_SAMPLES; i++, shape += WV_STEP_PHASES) {
        bool is_last = i == WV_STEP_SAMPLES - 1;
        int32_t share = is_last ? UNIT : shape[0] + (shape[1] - shape[0]) * blend / BLEND;
        int32_t target = height * share / (UNIT / EXTRA_SCALE);
        int32_t *rise = &sound->rises[(sound->next_rise + i) % WV_STEP_SAMPLES];
        *rise = clamp((int64_t)*rise + target - reached, INT32_MAX);
        reached = target;
    }
}

static uint32_t output_level(const wv_machine *m) {
    return m->sound.source_level * (uint32_t)DAC_STEP +
           (wv_wiring_one_bit_sound(m) ? ONE_BIT_LEVEL : 0);
}

void wv_sound_update(wv_machine *m) {
    wv_sound *sound = &m->sound;
    make_samples(m);
    uint32_t level = output_level(m);
    if (level != sound->level) {
        add_step(m, (int32_t)level - (int32_t)sound->level);
        sound->level = level;
    }
}

wv_status wv_machine_set_sample_rate(wv_machine *m, uint32_t rate) {
    wv_sound *sound = &m->sound;
    if (rate != 0 && (rate < WV_MIN_SAMPLE_RATE || rate > WV_MAX_SAMPLE_RATE)) {
        return WV_ERROR_ARGUMENT;
    }
    if (sound->rate != 0) {
        make_samples(m);
    } else if (rate != 0) {
        tabulate_step(m->samples.step_shape);
        sound->ticks = m->clock.ticks;
        sound->level = output_level(m);
    }
    sound->rate = rate;
    return WV_OK;
}

size_t wv_machine_read_sound(wv_machine *m, int16_t *samples, size_t capacity) {
    wv_sound *sound = &m->sound;
    if (sound->rate != 0) {
        make_samples(m);
    }
    size_t count = (size_t)wv_earlier(capacity, m->samples.queue_size);
    for (size_t i = 0; i < count; i++) {
        samples[i] = m->samples.queue[(m->samples.queue_start + i) % WV_SOUND_CAPACITY];
    }
    m->samples.queue_start = (unsigned)((m->samples.queue_start + count) % WV_SOUND_CAPACITY);
    m->samples.queue_size -= (unsigned)count;
    return count;
}
