// The fields of a snapshot, in the order of docs/snapshots.md. Users keep these files: a change
// here needs a new version number, and the old layout must still load.
//
// A field's limit is what keeps a forged file from reaching outside an array or overflowing.
#include "machine/machine.h"
#include "machine/snapshot/snapshot.h"

#include <string.h>

static void code_interrupts(wv_codec *codec, wv_interrupts *interrupts) {
    WV_CODE_TIME(interrupts->current.irq);
    WV_CODE_TIME(interrupts->current.firq);
    for (size_t i = 0; i < WV_COUNT_OF(interrupts->former); i++) {
        WV_CODE_TIME(interrupts->former[i].until);
        WV_CODE_TIME(interrupts->former[i].times.irq);
        WV_CODE_TIME(interrupts->former[i].times.firq);
    }
    WV_CODE_TIME(interrupts->nmi_edge);
}

static void code_pia_side(wv_codec *codec, wv_pia_side *side) {
    WV_CODE_BYTE(side->output, 0xFF);
    WV_CODE_BYTE(side->direction, 0xFF);
    WV_CODE_BYTE(side->control, 0x3F);
    WV_CODE_TIME(side->flag_at);
    WV_CODE_TIME(side->c2_low_until);
}

static void code_inputs(wv_codec *codec, wv_inputs *inputs) {
    WV_CODE(uint64_t, inputs->keys, 8, ((uint64_t)1 << WV_KEY_COUNT) - 1);
    for (size_t i = 0; i < WV_COUNT_OF(inputs->joysticks); i++) {
        WV_CODE_BYTE(inputs->joysticks[i].x, WV_JOYSTICK_MAX);
        WV_CODE_BYTE(inputs->joysticks[i].y, WV_JOYSTICK_MAX);
        WV_CODE_FLAG(inputs->joysticks[i].fire);
    }
    WV_CODE_FLAG(inputs->cart_pulses);
    WV_CODE_BYTE(inputs->acia_command, 0xFF);
    WV_CODE_BYTE(inputs->acia_control, 0xFF);
}

static void code_row_size(wv_codec *codec, uint8_t *bytes) {
    bool is_narrow = *bytes == 16;
    WV_CODE_FLAG(is_narrow);
    if (codec->pass == WV_PASS_LOAD) {
        *bytes = is_narrow ? 16 : 32;
    }
}

static void code_video(wv_codec *codec, wv_video *video) {
    WV_CODE_BYTE(video->mode, 0xF8);
    WV_CODE_WORD(video->counter.address);
    WV_CODE_BYTE(video->counter.x_count, WV_X_PERIOD - 1);
    WV_CODE_BYTE(video->counter.y_count, WV_Y_PERIOD - 1);
    code_row_size(codec, &video->row_size);
    WV_CODE(uint32_t, video->row_css, 4, UINT32_MAX);
    wv_code_bytes(codec, video->row_bytes, WV_ROW_BYTES, 0xFF);
    for (size_t row = 0; row < WV_PICTURE_HEIGHT; row++) {
        WV_CODE_WORD(video->sources[row].address);
        code_row_size(codec, &video->sources[row].bytes);
        WV_CODE_BYTE(video->sources[row].mode, 0xF8);
    }
}

// The queue has a fixed place, with its unused part as zeros.
static void code_sound_queue(wv_codec *codec, wv_samples *sound) {
    WV_CODE(unsigned, sound->queue_size, 2, WV_SOUND_CAPACITY);
    size_t end = codec->at + 2 * (size_t)WV_SOUND_CAPACITY;
    for (unsigned i = 0; i < sound->queue_size; i++) {
        WV_CODE(int16_t, sound->queue[(sound->queue_start + i) % WV_SOUND_CAPACITY], 2, UINT16_MAX);
    }
    if (codec->pass == WV_PASS_SAVE) {
        memset(codec->out + codec->at, 0, end - codec->at);
    }
    codec->at = end;
}

static void code_sound(wv_codec *codec, wv_sound *sound) {
    WV_CODE_BYTE(sound->source_level, 63);
    WV_CODE(uint32_t, sound->level, 2, INT16_MAX);
    WV_CODE(uint32_t, sound->fraction, 4, UINT32_MAX);
    WV_CODE(int32_t, sound->output, 4, UINT32_MAX);
    for (unsigned i = 0; i < WV_STEP_SAMPLES; i++) {
        WV_CODE(int32_t, sound->rises[(sound->next_rise + i) % WV_STEP_SAMPLES], 4, UINT32_MAX);
    }
}

// A cartridge in version 1 was one bank that did not repeat.
static void code_cartridge(wv_codec *codec, wv_memory *memory) {
    size_t size = WV_ROM_SIZE;
    size_t bank = 0;
    if (codec->version >= 2) {
        size = wv_code_size(codec, memory->cartridge_size, WV_MAX_CARTRIDGE_SIZE);
        codec->is_out_of_range |= size < WV_SMALLEST_CARTRIDGE || (size & (size - 1)) != 0;
        bank = (size_t)wv_code_number(codec, memory->cartridge_bank, 1, (size - 1) / WV_ROM_SIZE);
    }
    uint8_t *room = codec->is_out_of_range ? NULL : wv_memory_cartridge_room(memory, size);
    codec->is_out_of_memory |= room == NULL && !codec->is_out_of_range;
    wv_code_bytes(codec, room, size > WV_ROM_SIZE ? size : WV_ROM_SIZE, 0xFF);
    if (codec->pass == WV_PASS_LOAD) {
        memory->cartridge = room;
        memory->cartridge_size = (uint32_t)size;
        memory->cartridge_bank = (uint8_t)bank;
    }
}

static void code_memory(wv_codec *codec, wv_memory *memory) {
    WV_CODE_FLAG(memory->has_second_rom);
    WV_CODE_FLAG(memory->second_rom_selected);
    wv_code_bytes(codec, memory->ram, WV_RAM_SIZE, 0xFF);
    if (codec->pass == WV_PASS_LOAD && memory->is_rom_guarded) {
        memory->is_rom_guarded = memcmp(memory->roms[0], codec->in + codec->at, WV_ROM_SIZE) == 0;
    }
    wv_code_bytes(codec, memory->roms[memory->second_rom_selected], WV_ROM_SIZE, 0xFF);
    code_cartridge(codec, memory);
    wv_code_bytes(codec, memory->roms[!memory->second_rom_selected], WV_ROM_SIZE, 0xFF);
}

// Makes again what follows from the stored fields.
static void resume(wv_machine *m) {
    m->timing = wv_timing_of(m->model);
    m->target.ticks_per_field = m->timing->info.ticks_per_field;
    m->sound.ticks = m->clock.ticks;
    m->sound.fraction %= m->timing->info.ticks_per_second;
    wv_sam_decode(m);
    wv_video_resume(m);
    for (unsigned i = 0; i < m->devices.count; i++) {
        wv_device_slot *slot = &m->devices.slots[i];
        slot->timer = slot->timer > m->clock.ticks ? slot->timer : m->clock.ticks + 1;
    }
    wv_devices_review(m);
    wv_wiring_resume(m);
}

void wv_code_machine(wv_codec *codec, wv_machine *m, wv_snapshot_scope scope) {
    WV_CODE(wv_model, m->model, 1, WV_MODEL_COUNT - 1);
    WV_CODE(uint64_t, m->clock.cycles, 8, WV_LONGEST_RUN);
    WV_CODE(uint64_t, m->clock.ticks, 8, WV_LONGEST_RUN);
    WV_CODE(uint64_t, m->clock.previous_ticks, 8, WV_LONGEST_RUN);
    wv_code_processor(codec, &m->target);
    code_interrupts(codec, &m->interrupts);
    WV_CODE_WORD(m->sam.bits);
    for (wv_side side = 0; side < WV_PIA_SIDES; side++) {
        code_pia_side(codec, &m->pia[side]);
    }
    code_inputs(codec, &m->inputs);
    code_video(codec, &m->video);
    code_sound(codec, &m->sound);
    code_sound_queue(codec, &m->samples);
    code_memory(codec, &m->memory);
    if (scope == WV_SNAPSHOT_WHOLE) {
        wv_video *video = &m->video;
        wv_code_bytes(codec, m->screen.frames[video->drawing ^ 1], WV_FRAME_SIZE,
                      WV_COLOUR_COUNT - 1);
        wv_code_bytes(codec, m->screen.frames[video->drawing], WV_FRAME_SIZE, WV_COLOUR_COUNT - 1);
    }
    if (codec->pass == WV_PASS_LOAD) {
        resume(m);
    }
}
