// Finds blocks in a signal, and the files that they make.
#include "program/media/tape/tape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // What starts a block: the last six bits of leader, and the sync byte. Half of them are 0s, so
    // their mean length parts the 0s from the 1s at whatever speed the tape runs.
    MARK_BITS = 14,
    MARK = (WV_SYNC_BYTE << 8 | WV_LEADER_BYTE) >> 2,
    SHORTEST_WAVE = 300, // microseconds, for that mean
    LONGEST_WAVE = 1300,

    MAX_FAILURES = 4096, // things that only start as blocks do
    MAX_FILES = 1024,
};

static unsigned wave_at(const wv_tape *tape, size_t pulse) {
    return (unsigned)tape->pulses[pulse] + tape->pulses[pulse + 1];
}

static bool is_mark(const wv_tape *tape, size_t pulse, unsigned mean) {
    for (size_t bit = 0; bit < MARK_BITS; bit++) {
        unsigned wave = wave_at(tape, pulse + 2 * bit);
        if (MARK >> bit & 1 ? wave > mean - mean / 16 : wave < mean + mean / 16) {
            return false;
        }
    }
    return true;
}

static uint8_t take_byte(const wv_tape *tape, wv_block *block) {
    if (tape->count - block->end < WV_BYTE_PULSES) {
        block->is_cut = true;
        return 0;
    }
    unsigned byte = 0;
    for (unsigned bit = 0; bit < 8; bit++, block->end += 2) {
        byte |= (unsigned)(wave_at(tape, block->end) < block->wave) << bit;
    }
    return (uint8_t)byte;
}

static void read_block(const wv_tape *tape, size_t mark, unsigned wave, wv_block *block) {
    *block = (wv_block){.start = mark >= 4 ? mark - 4 : mark % 2, .wave = wave};
    block->end = mark + (size_t)2 * MARK_BITS;
    block->type = take_byte(tape, block);
    block->size = take_byte(tape, block);
    block->sum = (uint8_t)(block->type + block->size);
    for (size_t i = 0; i < block->size; i++) {
        block->bytes[i] = take_byte(tape, block);
        block->sum = (uint8_t)(block->sum + block->bytes[i]);
    }
    block->checksum = take_byte(tape, block);
}

bool wv_next_block(wv_block_search *search, wv_block *block) {
    enum { MARK_PULSES = 2 * MARK_BITS };
    const wv_tape *tape = &search->tape;
    unsigned total = 0;
    for (size_t end = search->next; end < tape->count && search->failures < MAX_FAILURES; end++) {
        total += tape->pulses[end];
        if (end + 1 - search->next < MARK_PULSES) {
            continue;
        }
        size_t mark = end + 1 - MARK_PULSES;
        unsigned mean = total / MARK_BITS;
        total -= tape->pulses[mark];
        if (mean < SHORTEST_WAVE || mean > LONGEST_WAVE || !is_mark(tape, mark, mean)) {
            continue;
        }
        read_block(tape, mark, mean, block);
        // A recorder can shift the phase until waves seem to start at either edge. One reads
        // better.
        if (!wv_block_is_whole(block) && end + 1 < tape->count && is_mark(tape, mark + 1, mean)) {
            wv_block other;
            read_block(tape, mark + 1, mean, &other);
            *block = wv_block_is_whole(&other) ? other : *block;
        }
        search->failures += !wv_block_is_whole(block);
        search->next = wv_block_is_whole(block) ? block->end : mark + MARK_PULSES;
        return true;
    }
    return false;
}

// Files

typedef struct reader {
    wv_media_builder *builder;
    wv_tape tape;
    bool is_timed;
    bool is_open; // builder->file has begun
    unsigned blocks;
    wv_block last;    // of the open file
    size_t loose_end; // of the last block outside a file
    size_t timed_pulses;
    uint64_t microseconds; // of that many pulses
} reader;

typedef struct place {
    char text[40];
} place;

// Places come in order along the tape.
static place place_of(reader *self, size_t pulse) {
    for (; self->timed_pulses < pulse; self->timed_pulses++) {
        self->microseconds += self->tape.pulses[self->timed_pulses];
    }
    unsigned tenths = (unsigned)(self->microseconds / 100000);
    place at;
    if (self->is_timed) {
        snprintf(at.text, sizeof at.text, "%u:%02u.%u", tenths / 600, tenths / 10 % 60,
                 tenths % 10);
    } else {
        snprintf(at.text, sizeof at.text, "byte %zu", pulse / WV_BYTE_PULSES);
    }
    return at;
}

static void describe_damage(reader *self, const wv_block *block, char *text, size_t size) {
    if (text[0] != '\0' || wv_block_is_whole(block)) {
        return;
    }
    place at = place_of(self, block->start);
    if (block->is_cut) {
        snprintf(text, size, "the tape is truncated in block %u, at %s", self->blocks, at.text);
    } else {
        snprintf(
            text, size,
            "bad checksum in block %u of the tape, at %s: it has $%02X, but its bytes give $%02X",
            self->blocks, at.text, block->checksum, block->sum);
    }
}

// Noise can start as a block does, but seldom as a full one, or just after another.
static void take_loose_block(reader *self, const wv_block *block) {
    enum { NEARBY = 8 * WV_BYTE_PULSES };
    wv_buffer *files = &self->builder->files;
    bool is_likely = block->type == WV_DATA_BLOCK && block->start >= self->loose_end &&
                     (block->size == UINT8_MAX || block->start - self->loose_end < NEARBY);
    if (!is_likely && !wv_block_is_whole(block)) {
        return;
    }
    self->blocks++;
    self->loose_end = block->end - WV_BYTE_PULSES;
    if (files->size > 0 && !self->is_open) {
        wv_media_file *file = (wv_media_file *)((char *)files->data + files->size) - 1;
        describe_damage(self, block, file->damage_after, sizeof file->damage_after);
    }
}

static bool is_like_next(const wv_tape *tape, size_t pulse) {
    int wave = (int)wave_at(tape, pulse);
    return 5 * abs(wave - (int)wave_at(tape, pulse + 2)) < wave;
}

// Blocks are not numbered, so one whose start is spoilt shows only as what it leaves in the gap:
// a long silence, or waves that do not alternate as a leader's do.
static void check_gap(reader *self, size_t end) {
    enum { FEW = 16, MANY = 300, MANY_IN_AN_IMAGE = 600, LONGEST_RUN = 32, DROPOUT = 1200000 };
    bool motor_stops =
        self->last.type == WV_NAME_BLOCK || self->builder->file.name_block[WV_TAPE_GAPS] == 0xFF;
    size_t limit = !motor_stops ? FEW : self->is_timed ? MANY : MANY_IN_AN_IMAGE;
    const uint16_t *pulses = self->tape.pulses;
    unsigned wave = self->last.wave;
    size_t stray = 0;
    size_t run = 0;
    uint64_t silence = 0;
    for (size_t i = self->last.end; i + 5 <= end && stray <= limit; i++) {
        if (pulses[i] > wave / 5 && pulses[i] < wave) {
            // A wave may start at either edge, and a leader alternates from one of them.
            bool repeats = is_like_next(&self->tape, i) && is_like_next(&self->tape, i + 1);
            run = repeats ? run + 1 : 0;
            stray += repeats &&
                     (!motor_stops || run <= LONGEST_RUN); // an image may hold a silence as zeros
        } else {
            silence += pulses[i];
            stray = motor_stops ? 0 : stray; // hiss is expected there, and does not last like this
        }
    }
    if (stray > limit || (!motor_stops && silence > DROPOUT)) {
        wv_media_damage(self->builder, "a block is unreadable after block %u of the tape, at %s",
                        self->blocks, place_of(self, self->last.end).text);
    }
}

// Some tools leave off the end block. A last block with room to spare shows that nothing is lost.
static void close_file(reader *self) {
    if (!self->is_open) {
        return;
    }
    const wv_block *last = &self->last;
    if (last->type == WV_NAME_BLOCK || (last->type == WV_DATA_BLOCK && last->size == UINT8_MAX)) {
        wv_media_damage(self->builder,
                        "the tape is truncated after block %u, at %s: the file has no end block",
                        self->blocks, place_of(self, last->end).text);
    }
    self->builder->file.end_pulse = last->end;
    wv_media_end_file(self->builder);
    self->is_open = false;
}

static void open_file(reader *self, const wv_block *block) {
    wv_media_begin_file(self->builder, block->bytes, NULL);
    wv_media_file *file = &self->builder->file;
    if (file->name[0] == '\0') {
        strcpy(file->name, WV_NO_NAME);
    }
    memcpy(file->name_block, block->bytes, block->size);
    file->name_block_size = block->size;
    uint8_t type = block->bytes[WV_TAPE_TYPE];
    file->kind = type == WV_TAPE_BASIC  ? WV_FILE_BASIC
                 : type == WV_TAPE_DATA ? WV_FILE_DATA
                                        : WV_FILE_CODE;
    self->is_open = true;
}

static void take_block(reader *self, const wv_block *block) {
    bool is_whole = wv_block_is_whole(block);
    bool is_name = block->type == WV_NAME_BLOCK && (is_whole ? block->size >= WV_NAME_BLOCK_SIZE
                                                             : block->size == WV_NAME_BLOCK_SIZE);
    bool is_data = self->is_open && (block->type == WV_DATA_BLOCK || block->type == WV_END_BLOCK);
    if (!is_name && !is_data) {
        take_loose_block(self, block);
        return;
    }
    if (is_name) {
        close_file(self);
        open_file(self, block);
    } else {
        check_gap(self, block->start);
        wv_media_add_bytes(self->builder, block->bytes, block->size);
    }
    self->blocks++;
    describe_damage(self, block, self->builder->file.damage, sizeof self->builder->file.damage);
    self->last = *block;
    if (block->type == WV_END_BLOCK) {
        close_file(self);
    }
}

wv_status wv_read_tape_files(wv_media_builder *builder, bool is_timed, wv_error *error) {
    reader self = {builder, wv_tape_in(&builder->recording), is_timed, .is_open = false};
    wv_block_search search = {.tape = self.tape};
    for (wv_block block; wv_next_block(&search, &block);) {
        take_block(&self, &block);
        if (builder->files.size > MAX_FILES * sizeof(wv_media_file)) {
            return wv_fail(error, WV_ERROR_LIMIT, 0, "the tape has more than %d files", MAX_FILES);
        }
    }
    close_file(&self);
    return WV_OK;
}
