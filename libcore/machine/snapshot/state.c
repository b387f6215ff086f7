// The fields of a snapshot, in the order of docs/snapshots.md. Users keep these files: a change
// here needs a new version number, and the old layout must still load.
//
// A field's limit is what keeps a forged file from reaching outside an array or overflowing.
#include "machine/machine.h"
#include "machine/snapshot/codec.h"

#include <string.h>

#define LONGEST_RUN ((uint64_t)1 << 62)

// Only loading stores anything, so the other passes are safe on a machine that is const.
#define FIELD(type, field, size, max)                                                              \
    do {                                                                                           \
        uint64_t coded = wv_code_number(codec, (uint64_t)(field), size, max);                      \
        if (codec->pass == WV_PASS_LOAD) {                                                         \
            (field) = (type)coded;                                                                 \
        }                                                                                          \
    } while (0)
#define FLAG(field)      FIELD(bool, field, 1, 1)
#define BYTE(field, max) FIELD(uint8_t, field, 1, max)
#define WORD(field)      FIELD(uint16_t, field, 2, UINT16_MAX)
#define TIME(field)      FIELD(uint64_t, field, 8, UINT64_MAX)

static void code_cpu(wv_codec *codec, wv_processor *cpu) {
    wv_registers registers = wv_processor_registers(cpu);
    WORD(registers.pc);
    WORD(registers.x);
    WORD(registers.y);
    WORD(registers.u);
    WORD(registers.s);
    BYTE(registers.a, 0xFF);
    BYTE(registers.b, 0xFF);
    BYTE(registers.dp, 0xFF);
    BYTE(registers.cc, 0xFF);
    if (codec->pass == WV_PASS_LOAD) {
        wv_processor_set_registers(cpu, &registers);
    }
    BYTE(cpu->state, WV_CPU_LOCKED);
    FLAG(cpu->nmi_armed);
    FLAG(cpu->nmi_pending);
    FLAG(cpu->cwai_waited);
    WORD(cpu->last_jump);
}

static void code_interrupts(wv_codec *codec, wv_interrupts *interrupts) {
    TIME(interrupts->current.irq);
    TIME(interrupts->current.firq);
    for (size_t i = 0; i < WV_COUNT_OF(interrupts->former); i++) {
        TIME(interrupts->former[i].until);
        TIME(interrupts->former[i].times.irq);
        TIME(interrupts->former[i].times.firq);
    }
    TIME(interrupts->nmi_edge);
}

static void code_pia_side(wv_codec *codec, wv_pia_side *side) {
    BYTE(side->output, 0xFF);
    BYTE(side->direction, 0xFF);
    BYTE(side->control, 0x3F);
    TIME(side->flag_at);
    TIME(side->c2_low_until);
}

static void code_inputs(wv_codec *codec, wv_inputs *inputs) {
    FIELD(uint64_t, inputs->keys, 8, ((uint64_t)1 << WV_KEY_COUNT) - 1);
    for (size_t i = 0; i < WV_COUNT_OF(inputs->joysticks); i++) {
        BYTE(inputs->joysticks[i].x, WV_JOYSTICK_MAX);
        BYTE(inputs->joysticks[i].y, WV_JOYSTICK_MAX);
        FLAG(inputs->joysticks[i].fire);
    }
    FLAG(inputs->cart_pulses);
    BYTE(inputs->acia_command, 0xFF);
    BYTE(inputs->acia_control, 0xFF);
}

static void code_row_size(wv_codec *codec, uint8_t *bytes) {
    bool is_narrow = *bytes == 16;
    FLAG(is_narrow);
    if (codec->pass == WV_PASS_LOAD) {
        *bytes = is_narrow ? 16 : 32;
    }
}

static void code_video(wv_codec *codec, wv_video *video) {
    BYTE(video->mode, 0xF8);
    WORD(video->counter.address);
    BYTE(video->counter.x_count, WV_X_PERIOD - 1);
    BYTE(video->counter.y_count, WV_Y_PERIOD - 1);
    code_row_size(codec, &video->row_size);
    FIELD(uint32_t, video->row_css, 4, UINT32_MAX);
    wv_code_bytes(codec, video->row_bytes, WV_ROW_BYTES, 0xFF);
    for (size_t row = 0; row < WV_PICTURE_HEIGHT; row++) {
        WORD(video->sources[row].address);
        code_row_size(codec, &video->sources[row].bytes);
        BYTE(video->sources[row].mode, 0xF8);
    }
}

// The queue has a fixed place, with its unused part as zeros.
static void code_sound_queue(wv_codec *codec, wv_sound *sound) {
    FIELD(unsigned, sound->queue_size, 2, WV_SOUND_CAPACITY);
    size_t end = codec->at + 2 * (size_t)WV_SOUND_CAPACITY;
    for (unsigned i = 0; i < sound->queue_size; i++) {
        FIELD(int16_t, sound->queue[(sound->queue_start + i) % WV_SOUND_CAPACITY], 2, UINT16_MAX);
    }
    if (codec->pass == WV_PASS_SAVE) {
        memset(codec->out + codec->at, 0, end - codec->at);
    }
    codec->at = end;
}

static void code_sound(wv_codec *codec, wv_sound *sound) {
    BYTE(sound->source_level, 63);
    FIELD(uint32_t, sound->level, 2, INT16_MAX);
    FIELD(uint32_t, sound->fraction, 4, UINT32_MAX);
    FIELD(int32_t, sound->output, 4, UINT32_MAX);
    for (unsigned i = 0; i < WV_STEP_SAMPLES; i++) {
        FIELD(int32_t, sound->rises[(sound->next_rise + i) % WV_STEP_SAMPLES], 4, UINT32_MAX);
    }
    code_sound_queue(codec, sound);
}

static void code_memory(wv_codec *codec, wv_memory *memory) {
    FLAG(memory->has_second_rom);
    FLAG(memory->second_rom_selected);
    for (wv_bank bank = 0; bank < WV_BANK_COUNT; bank++) {
        wv_code_bytes(codec, &memory->bytes[memory->bank_start[bank]], WV_BANK_SIZE, 0xFF);
    }
    wv_code_bytes(codec, memory->spare_rom, WV_ROM_SIZE, 0xFF);
}

// Makes again what follows from the stored fields.
static void resume(wv_machine *m) {
    m->timing = wv_timing_of(m->model);
    m->memory.next_move_cycle = 0;
    m->watchers.passed_breakpoint.cycles = WV_NEVER;
    m->sound.ticks = m->clock.ticks;
    m->sound.fraction %= m->timing->info.ticks_per_second;
    wv_sam_decode(m);
    wv_video_resume(m);
}

void wv_code_machine(wv_codec *codec, wv_machine *m, wv_snapshot_scope scope) {
    FIELD(wv_model, m->model, 1, WV_MODEL_COUNT - 1);
    FIELD(uint64_t, m->clock.cycles, 8, LONGEST_RUN);
    FIELD(uint64_t, m->clock.ticks, 8, LONGEST_RUN);
    FIELD(uint64_t, m->clock.previous_ticks, 8, LONGEST_RUN);
    code_cpu(codec, &m->cpu);
    FLAG(m->call.is_open);
    WORD(m->call.resume_pc);
    code_interrupts(codec, &m->interrupts);
    WORD(m->sam.bits);
    for (wv_side side = 0; side < WV_PIA_SIDES; side++) {
        code_pia_side(codec, &m->pia[side]);
    }
    code_inputs(codec, &m->inputs);
    code_video(codec, &m->video);
    code_sound(codec, &m->sound);
    code_memory(codec, &m->memory);
    if (scope == WV_SNAPSHOT_WHOLE) {
        wv_video *video = &m->video;
        wv_code_bytes(codec, video->frames[video->drawing ^ 1], WV_FRAME_SIZE, WV_COLOUR_COUNT - 1);
        wv_code_bytes(codec, video->frames[video->drawing], WV_FRAME_SIZE, WV_COLOUR_COUNT - 1);
    }
    if (codec->pass == WV_PASS_LOAD) {
        resume(m);
    }
}
