// The statements that set memory aside, load files and call machine code.
#include "program/media/basic/interpreter.h"
#include "program/words.h"

#include <wyvern/snapshot.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // BASIC's variables, which machine code may read.
    PROGRAM_START = 0x19,
    VARIABLES = 0x1B, // then the arrays and the first free byte
    STACK_TOP = 0x21,
    STRINGS_TOP = 0x23,
    MEMORY_TOP = 0x27,
    EXEC_ADDRESS = 0x9D,
    FIRST_PAGE = 0xBC,

    PAGE_SIZE = 0x0600,
    ROM_ADDRESS = 0x8000,
    LOWEST_STACK = 0x0700,

    // Machine code that takes longer than this is the game, whatever the loader would do next.
    SET_UP_FIELDS = 500,
    WORK_IN_A_FIELD = 300,
};

void wv_poke_word(wv_interpreter *self, uint16_t address, unsigned word) {
    wv_poke(self->machine, address, (uint8_t)(word >> 8));
    wv_poke(self->machine, (uint16_t)(address + 1), (uint8_t)word);
}

static void poke_bytes(wv_interpreter *self, unsigned address, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        wv_poke(self->machine, (uint16_t)(address + i), bytes[i]);
    }
    self->work += (unsigned)(size / 16);
}

// A loader may carry machine code after its last line, and find it through these variables.
void wv_place_basic(wv_interpreter *self) {
    unsigned start = wv_peek_word(self->machine, PROGRAM_START);
    size_t size = self->basic.text.size;
    if (start > PAGE_SIZE && start + size < wv_machine_registers(self->machine).s) {
        poke_bytes(self, start, self->basic.text.data, size);
        for (unsigned i = 0; i < 3; i++) {
            wv_poke_word(self, (uint16_t)(VARIABLES + 2 * i), (unsigned)(start + size));
        }
    }
}

static void forget_variables(wv_interpreter *self) {
    self->variable_count = 0;
    self->return_count = 0;
    self->data = (wv_cursor){.basic = &self->basic};
    self->in_data = false;
}

void wv_run_basic(wv_interpreter *self, const wv_media_file *file) {
    wv_basic_free(&self->basic);
    self->file = file;
    memset(self->lines_run, 0, sizeof self->lines_run);
    self->work += sizeof self->lines_run / 256;
    self->next_on_tape = file + 1;
    self->cursor = (wv_cursor){.basic = &self->basic};
    self->status = wv_basic_from_file(self->loader->media, file, &self->basic, self->error);
    self->is_over = self->status != WV_OK;
    self->work += (unsigned)file->size;
    forget_variables(self);
    if (!self->is_over) {
        wv_place_basic(self);
    }
}

static bool waits_for_a_key(uint16_t address) {
    return address == 0xADFB || address == 0xA171 || address == 0xA1B1 || address == 0x8CC6 ||
           address == 0x852B || address == 0xA0EA || address == 0xB505 || address == 0xB538;
}

static void begin_game(wv_interpreter *self, uint16_t address) {
    wv_begin_call(self->machine, address);
    self->loader->started = self->owners[address >> 8];
    self->is_over = true;
}

static void begin_last_call_again(wv_interpreter *self) {
    self->status = wv_snapshot_restore(self->machine, self->last_call.state, self->last_call.size,
                                       self->error);
    begin_game(self, self->last_call.address);
}

// A call that does not return is the game, so it is undone and begun for good.
static void try_call(wv_interpreter *self, uint16_t address) {
    free(self->last_call.state);
    self->last_call.size = wv_snapshot_size(self->machine, WV_SNAPSHOT_WHOLE);
    self->last_call.state = malloc(self->last_call.size);
    self->last_call.address = address;
    self->has_loaded = false;
    if (self->last_call.state == NULL) {
        self->status = wv_out_of_memory(self->error);
        self->is_over = true;
        return;
    }
    wv_snapshot_save(self->machine, WV_SNAPSHOT_WHOLE, self->last_call.state, self->last_call.size);
    wv_begin_call(self->machine, address);
    wv_stop stop = WV_STOP_DONE;
    for (int field = 0; field < SET_UP_FIELDS && stop == WV_STOP_DONE; field++) {
        stop = wv_run_fields(self->machine, 1);
        self->work += WORK_IN_A_FIELD;
    }
    if (stop != WV_STOP_RETURNED) {
        begin_last_call_again(self);
    }
}

void wv_end_loader(wv_interpreter *self) {
    if (self->has_loaded) {
        begin_game(self, wv_peek_word(self->machine, EXEC_ADDRESS));
    } else if (self->last_call.state != NULL) {
        begin_last_call_again(self);
    } else {
        wv_give_up(self, "it ends without starting any machine code");
    }
}

// Whether a later line jumps back to one that has not been run, and so may load or call more.
static bool goes_back_for_more(const wv_interpreter *self) {
    wv_cursor cursor = self->cursor;
    for (double line; wv_next_jump(&cursor, &line);) {
        if (line < self->cursor.line &&
            (self->lines_run[(unsigned)line / 8] >> (unsigned)line % 8 & 1) == 0) {
            return true;
        }
    }
    return false;
}

void wv_call_code(wv_interpreter *self, uint16_t address) {
    wv_loader *loader = self->loader;
    if (wv_ram_address(self->machine, address) < 0 && waits_for_a_key(address)) {
        return;
    }
    if (loader->wind != NULL && loader->media->kind == WV_MEDIA_TAPE) {
        loader->wind(loader->context, self->next_on_tape[-1].end_pulse);
    }
    wv_registers registers = wv_machine_registers(self->machine);
    registers.dp = 0;
    wv_machine_set_registers(self->machine, &registers);
    self->work += (unsigned)(self->basic.text.size / 4);
    if (self->return_count > 0 || wv_loads_or_calls(self->cursor) || goes_back_for_more(self)) {
        try_call(self, address);
    } else {
        begin_game(self, address);
    }
}

static void load_code(wv_interpreter *self, const wv_media_file *file, bool runs) {
    wv_program *program;
    bool starts_itself;
    wv_error error;
    wv_status status = wv_file_program(self->loader->media, file, &program, &starts_itself, &error);
    if (status != WV_OK) {
        wv_give_up(self, "%s", error.message);
        self->status = status;
        return;
    }
    // The number is an offset, except in DragonDOS, where it is the address.
    unsigned offset = 0;
    if (wv_accept(&self->cursor, ",")) {
        offset = wv_basic_up_to(self, UINT16_MAX);
        offset -= self->loader->media->kind == WV_MEDIA_DRAGONDOS ? program->segments->address : 0;
    }
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *segment = &program->segments[i];
        unsigned address = (uint16_t)(segment->address + offset);
        poke_bytes(self, address, segment->bytes, segment->size);
        for (unsigned page = address >> 8; page <= (address + segment->size - 1) >> 8; page++) {
            self->owners[page & 0xFF] = file;
        }
    }
    uint16_t entry = (uint16_t)(program->entry + offset);
    wv_program_destroy(program);
    self->has_loaded = true;
    if (!starts_itself) {
        wv_poke_word(self, EXEC_ADDRESS, entry);
    }
    if ((starts_itself || runs) && !self->is_over) {
        wv_call_code(self, entry);
    }
}

static const wv_media_file *find_file(wv_interpreter *self, bool is_tape, const char *extension) {
    const wv_media *media = self->loader->media;
    wv_value name = {.is_string = true};
    if (!wv_at_statement_end(self) && wv_peek_byte(&self->cursor) != ',') {
        name = wv_basic_value(self);
    }
    if (is_tape != (media->kind == WV_MEDIA_TAPE)) {
        wv_give_up(self, "it needs a %s", is_tape ? "tape" : "disk");
        return NULL;
    }
    // A drive may come before the name or after it.
    const char *text = name.length >= 2 && name.text[1] == ':' ? name.text + 2 : name.text;
    char wanted[32];
    snprintf(wanted, sizeof wanted, "%.*s%s",
             (int)(is_tape ? WV_NAME_LENGTH : strcspn(text, ":") % 16), text,
             is_tape || strpbrk(text, "./") != NULL ? "" : extension);
    const wv_media_file *file = is_tape ? self->next_on_tape : media->files;
    for (; file < media->files + media->file_count && !self->is_over; file++) {
        if ((is_tape && wanted[0] == '\0') || wv_file_answers_to(file, wanted)) {
            self->next_on_tape = file + 1;
            return file;
        }
    }
    wv_give_up(self, "the %s has no %s%s", is_tape ? "rest of the tape" : "disk",
               wanted[0] != '\0' ? "file named " : "files", wanted);
    return NULL;
}

// LOAD, CLOAD, RUN or CHAIN.
static void load(wv_interpreter *self, wv_span word) {
    bool is_tape = wv_word_is(word, "CLOAD");
    bool runs = !is_tape && !wv_word_is(word, "LOAD");
    bool is_code = !runs && (is_tape || self->basic.is_coco) && wv_accept(&self->cursor, "M");
    const wv_media_file *file = find_file(self, is_tape, is_code ? ".BIN" : ".BAS");
    if (file == NULL) {
        return;
    }
    if (file->kind != WV_FILE_BASIC || is_code) {
        load_code(self, file, runs);
    } else {
        wv_run_basic(self, file); // after a plain LOAD or CLOAD, the user would type RUN
    }
}

static void run_again(wv_interpreter *self) {
    double line = 0;
    wv_accept_number(&self->cursor, &line);
    forget_variables(self);
    self->cursor = (wv_cursor){.basic = &self->basic};
    while (wv_next_line(&self->cursor) && self->cursor.line < line) {
        self->work++;
    }
}

static void clear(wv_interpreter *self) {
    unsigned top = wv_peek_word(self->machine, MEMORY_TOP);
    unsigned strings = top - wv_peek_word(self->machine, STACK_TOP);
    if (!wv_at_statement_end(self)) {
        strings = wv_basic_up_to(self, INT16_MAX);
    }
    if (wv_accept(&self->cursor, ",")) {
        top = wv_basic_up_to(self, ROM_ADDRESS) - 1;
    }
    if (top >= ROM_ADDRESS || top < LOWEST_STACK || top - LOWEST_STACK < strings) {
        wv_give_up(self, "CLEAR leaves no room for BASIC");
        return;
    }
    wv_poke_word(self, MEMORY_TOP, top);
    wv_poke_word(self, STRINGS_TOP, top);
    wv_poke_word(self, STACK_TOP, top - strings);
    wv_registers registers = wv_machine_registers(self->machine);
    registers.s = (uint16_t)(top - strings - 4); // BASIC has two return addresses there
    wv_machine_set_registers(self->machine, &registers);
    forget_variables(self);
}

static void boot(wv_interpreter *self) {
    const wv_media *media = self->loader->media;
    const wv_media_file *last = &media->files[media->file_count - 1];
    if (last->kind == WV_FILE_BOOT) {
        load_code(self, last, true);
    } else {
        wv_give_up(self, "the disk has no boot track");
    }
}

bool wv_do_loading(wv_interpreter *self, const char *keyword) {
    wv_span word = wv_span_of(keyword);
    uint8_t next = wv_peek_byte(&self->cursor);
    if (wv_word_is(word, "POKE")) {
        unsigned address = wv_basic_up_to(self, UINT16_MAX);
        wv_basic_expect(self, ",");
        unsigned value = wv_basic_up_to(self, UINT8_MAX);
        if (!self->is_over) {
            wv_poke(self->machine, (uint16_t)address, (uint8_t)value);
        }
    } else if (wv_word_is(word, "EXEC")) {
        if (!wv_at_statement_end(self)) {
            wv_poke_word(self, EXEC_ADDRESS, wv_basic_up_to(self, UINT16_MAX));
        }
        if (!self->is_over) {
            wv_call_code(self, wv_peek_word(self->machine, EXEC_ADDRESS));
        }
    } else if (wv_word_is(word, "RUN") &&
               (wv_at_statement_end(self) || wv_digit_value((char)next) < 10)) {
        run_again(self);
    } else if (wv_word_is_among(word, "LOAD CLOAD RUN CHAIN")) {
        load(self, word);
    } else if (wv_word_is(word, "CLEAR")) {
        clear(self);
    } else if (wv_word_is(word, "PCLEAR")) {
        unsigned pages = wv_basic_up_to(self, 8);
        wv_poke_word(self, PROGRAM_START,
                     wv_peek(self->machine, FIRST_PAGE) * 256U + pages * PAGE_SIZE + 1);
        wv_place_basic(self);
    } else if (wv_word_is(word, "DEF") && wv_accept(&self->cursor, "USR")) {
        double index = 0;
        wv_accept_number(&self->cursor, &index);
        wv_basic_expect(self, "=");
        self->usr[index < 10 ? (size_t)index : 0] = (uint16_t)wv_basic_up_to(self, UINT16_MAX);
    } else if (wv_word_is_among(word, "DOS BOOT")) {
        boot(self);
    } else {
        return false;
    }
    return true;
}
