// Between sound samples and a tape's pulses. The arithmetic is all whole numbers, so that a
// recording gives the same pulses on every host.
#include "program/media/tape/tape.h"

#include <stdlib.h>

enum {
    MICROSECONDS = 1000000,
    MAX_CHANNELS = 2,
    UNIT = 1 << 12, // 1 in the filters' fixed point

    HUM_HERTZ = 250, // what is below this is taken out, and what is above the next
    HISS_HERTZ = 6000,
    FADE_HERTZ = 30, // how fast the level that is expected follows a fall
    QUIETEST = UNIT, // one step of a 16-bit sample
};

// Finds where one channel crosses zero. A crossing counts once the signal has gone a sixth of its
// recent peak beyond, so that noise near zero makes no edges.
typedef struct detector {
    int32_t smooth, offset; // with the hiss taken out; and the hum alone
    int32_t value, peak;
    int32_t before, after; // the values around the last crossing
    uint64_t crossing;     // the sample that followed it
    uint64_t edge;         // microseconds, of the last that counted
    bool is_low;
    wv_buffer pulses;
} detector;

struct wv_recording {
    uint32_t rate;
    unsigned channels;
    int32_t hiss, hum, fade; // each filter's step towards its input, in UNITs
    uint64_t frames;
    detector detectors[MAX_CHANNELS];
};

static int32_t step_for(uint32_t hertz, uint32_t rate) {
    uint64_t turn = (uint64_t)hertz * 44 / 7; // 2 pi f
    return (int32_t)(turn * UNIT / (turn + rate));
}

wv_status wv_recording_create(uint32_t rate, unsigned channels, wv_recording **recording,
                              wv_error *error) {
    *recording = NULL;
    if (rate < WV_MIN_TAPE_RATE || rate > WV_MAX_TAPE_RATE || channels == 0) {
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "a recording of a tape needs from %d to %d samples a second",
                       WV_MIN_TAPE_RATE, WV_MAX_TAPE_RATE);
    }
    wv_recording *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return wv_out_of_memory(error);
    }
    made->rate = rate;
    made->channels = channels;
    made->hiss = rate > 2 * HISS_HERTZ ? step_for(HISS_HERTZ, rate) : UNIT;
    made->hum = step_for(HUM_HERTZ, rate);
    made->fade = step_for(FADE_HERTZ, rate);
    *recording = made;
    return WV_OK;
}

static void add_pulse(detector *channel, uint64_t end) {
    uint64_t length = end > channel->edge ? end - channel->edge : 0;
    channel->edge += length;
    if (wv_tape_in(&channel->pulses).count > WV_MAX_TAPE_PULSES) {
        return;
    }
    for (; length > UINT16_MAX; length -= UINT16_MAX) {
        wv_buffer_append(&channel->pulses, (const uint16_t[]){UINT16_MAX, 0}, 2 * sizeof(uint16_t));
    }
    wv_buffer_append(&channel->pulses, &(uint16_t){(uint16_t)length}, sizeof(uint16_t));
}

static void add_edge(detector *channel, uint32_t rate) {
    int64_t rise = (int64_t)channel->after - channel->before;
    uint64_t late = rise != 0 ? (uint64_t)((int64_t)channel->after * MICROSECONDS / rise) : 0;
    add_pulse(channel, ((channel->crossing + 1) * MICROSECONDS - late) / rate);
}

static int32_t part_of(int32_t amount, int32_t units) {
    return (int32_t)((int64_t)amount * units / UNIT);
}

static void detect(const wv_recording *recording, detector *channel, const int16_t *samples,
                   size_t frames) {
    // Copies, which the compiler can keep in registers.
    int32_t smooth = channel->smooth;
    int32_t offset = channel->offset;
    int32_t last = channel->value;
    int32_t peak = channel->peak;
    for (size_t i = 0; i < frames; i++) {
        smooth += part_of(samples[i * recording->channels] * UNIT - smooth, recording->hiss);
        offset += part_of(smooth - offset, recording->hum);
        int32_t value = smooth - offset;
        int32_t size = abs(value);
        peak = size > peak ? size : peak - part_of(peak, recording->fade);
        if ((value < 0) != channel->is_low) {
            if ((value < 0) != (last < 0)) {
                channel->before = last;
                channel->after = value;
                channel->crossing = recording->frames + i;
            }
            if (size > peak / 6 && size > QUIETEST) {
                add_edge(channel, recording->rate);
                channel->is_low = value < 0;
            }
        }
        last = value;
    }
    channel->smooth = smooth;
    channel->offset = offset;
    channel->value = last;
    channel->peak = peak;
}

void wv_recording_add(wv_recording *recording, const int16_t *samples, size_t frames) {
    for (unsigned i = 0; i < recording->channels && i < MAX_CHANNELS; i++) {
        detect(recording, &recording->detectors[i], samples + i, frames);
    }
    recording->frames += frames;
}

typedef struct quality {
    size_t blocks, inverted_blocks; // whole ones
} quality;

static quality quality_of(const wv_buffer *pulses) {
    quality found = {0};
    wv_block_search search = {.tape = wv_tape_in(pulses)};
    for (wv_block block; wv_next_block(&search, &block);) {
        found.blocks += wv_block_is_whole(&block);
        found.inverted_blocks += wv_block_is_whole(&block) && block.end % 2 != 0;
    }
    return found;
}

wv_status wv_recording_finish(wv_recording *recording, wv_media **media, wv_error *error) {
    quality qualities[MAX_CHANNELS];
    bool failed = false;
    for (size_t i = 0; i < MAX_CHANNELS; i++) {
        detector *channel = &recording->detectors[i];
        add_pulse(channel,
                  i < recording->channels ? recording->frames * MICROSECONDS / recording->rate : 0);
        qualities[i] = quality_of(&channel->pulses);
        failed |= channel->pulses.failed;
    }
    // With no blocks to go by, as for a loader's own format, the one with more edges has the
    // signal.
    const wv_buffer *left = &recording->detectors[0].pulses;
    const wv_buffer *right = &recording->detectors[1].pulses;
    size_t best = qualities[0].blocks + qualities[1].blocks == 0
                      ? right->size > left->size
                      : qualities[1].blocks > qualities[0].blocks;
    wv_tape signal = wv_tape_in(best ? right : left);

    wv_media_builder builder = {.media.kind = WV_MEDIA_TAPE, .recording.failed = failed};
    // A loader of a program's own may expect each wave to start high, as the machine writes it.
    if (2 * qualities[best].inverted_blocks > qualities[best].blocks) {
        wv_buffer_extend(&builder.recording, sizeof *signal.pulses);
    }
    wv_buffer_append(&builder.recording, signal.pulses, signal.count * sizeof *signal.pulses);
    free(left->data);
    free(right->data);
    free(recording);
    wv_status status = signal.count > WV_MAX_TAPE_PULSES
                           ? wv_fail(error, WV_ERROR_LIMIT, 0,
                                     "the recording is too long: the limit is %d million edges, "
                                     "or three hours of data",
                                     WV_MAX_TAPE_PULSES / 1000000)
                           : wv_read_tape_files(&builder, true, error);
    if (status == WV_OK) {
        wv_lengthen_leaders(&builder);
    }
    return wv_media_finish(&builder, status, media, error);
}

size_t wv_tape_play(const wv_tape *tape, uint32_t rate, wv_tape_position *position,
                    int16_t *samples, size_t capacity) {
    enum { LOUDNESS = 26000 };
    size_t made = 0;
    while (made < capacity && position->pulse < tape->count) {
        uint64_t length = (uint64_t)tape->pulses[position->pulse] * rate;
        if (position->elapsed >= length) {
            position->elapsed -= length;
            position->pulse++;
            continue;
        }
        // A parabola is within 6% of half a sine wave, which is what a recorder passes best.
        int64_t phase = (int64_t)(position->elapsed * UNIT / length);
        int64_t level = phase * (UNIT - phase) * 4 * LOUDNESS / UNIT / UNIT;
        samples[made++] = (int16_t)(position->pulse % 2 == 0 ? level : -level);
        position->elapsed += MICROSECONDS;
    }
    return made;
}
