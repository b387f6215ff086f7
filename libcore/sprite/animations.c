// Animations in the engine's form: steps of a time and an image.
#include "sprite/labels.h"
#include "sprite/plan.h"

#include <stdlib.h>

enum {
    USUAL_TIME = 4, // in the game's frames
    USUAL_RATE = 50,
};

static uint64_t time_of(const wv_sprite_options *options, unsigned frame) {
    if (options->durations == NULL || options->durations[frame] == 0) {
        return USUAL_TIME;
    }
    uint64_t rate = options->rate != 0 ? options->rate : USUAL_RATE;
    uint64_t time = (options->durations[frame] * rate + 500) / 1000;
    return time > 0 ? time : 1;
}

static void write_frame(wv_plan *plan, wv_buffer *text, unsigned frame, bool mirrored) {
    uint64_t left = time_of(plan->options, frame);
    while (left > 0 && plan->animation_bytes <= ADDRESS_SPACE) {
        unsigned time = left < UINT8_MAX ? (unsigned)left : UINT8_MAX;
        wv_buffer_print(text, "        fcb     %u\n        fdb     %s_%u\n", time,
                        plan->options->name, frame + (mirrored ? plan->sheet_frames : 0));
        plan->animation_bytes += STEP_BYTES;
        left -= time;
    }
}

static uint64_t step_count(const wv_sprite_animation *animation) {
    uint64_t gaps = animation->last - animation->first;
    if (animation->direction < WV_SPRITE_PING_PONG || gaps == 0) {
        return (gaps + 1) * (animation->plays > 0 ? animation->plays : 1);
    }
    return animation->plays > 0 ? gaps * animation->plays + 1 : 2 * gaps;
}

static unsigned frame_at_step(const wv_sprite_animation *animation, unsigned step) {
    unsigned gaps = animation->last - animation->first;
    bool bounces = animation->direction >= WV_SPRITE_PING_PONG && gaps > 0;
    unsigned along = (unsigned)(step % (bounces ? UINT64_C(2) * gaps : UINT64_C(1) + gaps));
    along = along > gaps ? 2 * gaps - along : along;
    bool backwards = animation->direction == WV_SPRITE_REVERSE ||
                     animation->direction == WV_SPRITE_PING_PONG_REVERSE;
    return backwards ? animation->last - along : animation->first + along;
}

static void write_animation(wv_plan *plan, wv_buffer *text, const wv_sprite_animation *animation,
                            const char *word, bool mirrored) {
    const char *name = plan->options->name;
    const char *suffix = mirrored ? MIRRORED : "";
    wv_buffer_print(text, "\n; Frames %u to %u%s, %s.\n%s_%s%s\n", (unsigned)animation->first,
                    (unsigned)animation->last, mirrored ? " in a mirror" : "",
                    animation->plays == 0 ? "for ever" : "and then it stops", name, word, suffix);
    uint64_t steps = step_count(animation);
    for (unsigned step = 0; step < steps && plan->animation_bytes <= ADDRESS_SPACE; step++) {
        write_frame(plan, text, frame_at_step(animation, step), mirrored);
    }
    if (animation->plays == 0) {
        wv_buffer_print(text, "        fcb     0\n        fdb     %s_%s%s\n", name, word, suffix);
    } else {
        wv_buffer_print(text, "        fcb     0\n        fdb     0\n");
    }
    plan->animation_bytes += STEP_BYTES;
}

void wv_write_animations(wv_plan *plan, wv_buffer *text) {
    const wv_sprite_options *options = plan->options;
    const wv_sprite_animation all = {.name = "animation", .last = plan->sheet_frames - 1};
    wv_buffer taken = {0};
    wv_new_label_word(&taken, "frames");
    for (size_t i = 0; i <= options->animation_count; i++) {
        const wv_sprite_animation *animation = i == 0 ? &all : &options->animations[i - 1];
        wv_label_word word = wv_new_label_word(&taken, animation->name);
        for (int mirrored = 0; mirrored <= options->mirror; mirrored++) {
            write_animation(plan, text, animation, word.text, mirrored);
        }
    }
    plan->failed |= taken.failed || text->failed;
    free(taken.data);
}
