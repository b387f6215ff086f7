// The statements that print and that set up the screen, which a game may leave as it finds it.
#include "program/media/basic/interpreter.h"
#include "program/words.h"

#include <stdio.h>
#include <string.h>

enum {
    // BASIC's variables.
    CURSOR = 0x88,
    FOREGROUND = 0xB2,
    BACKGROUND = 0xB3,
    PMODE = 0xB6,
    SCREEN_END = 0xB7,
    LINE_BYTES = 0xB9,
    SCREEN_START = 0xBA,
    FIRST_PAGE = 0xBC,
    COLOUR_SET = 0xC1,

    TEXT_SCREEN = 0x0400,
    TEXT_SIZE = 0x0200,
    COLUMNS = 32,
    BLANK = 0x60,
    PAGE_SIZE = 0x0600,
    PRINT_VECTOR = 0xA002,
    PRINT_CYCLES = 100000,
    VDG_MODE = 0xFF22,
    SAM_MODE = 0xFFC0, // a pair of addresses for each bit: 3 of mode, then 7 of address
};

static void print_character(wv_interpreter *self, uint8_t character) {
    wv_registers registers = wv_machine_registers(self->machine);
    registers.a = character;
    registers.dp = 0;
    wv_machine_set_registers(self->machine, &registers);
    self->work += 20;
    if (!self->is_over && wv_call(self->machine, wv_peek_word(self->machine, PRINT_VECTOR),
                                  PRINT_CYCLES, NULL) != WV_STOP_RETURNED) {
        wv_give_up(self, "PRINT did not return");
    }
}

static void print_to_column(wv_interpreter *self, unsigned column) {
    for (unsigned at = wv_peek_word(self->machine, CURSOR) % COLUMNS; at < column; at++) {
        print_character(self, ' ');
    }
}

static void print_value(wv_interpreter *self) {
    wv_value value = wv_basic_value(self);
    if (!value.is_string) {
        value.length = (uint8_t)snprintf(value.text, sizeof value.text, "% .9G ", value.number);
    }
    for (size_t i = 0; i < value.length; i++) {
        print_character(self, (uint8_t)value.text[i]);
    }
}

static void print(wv_interpreter *self) {
    wv_cursor *cursor = &self->cursor;
    if (wv_accept(cursor, "@")) {
        wv_poke_word(self, CURSOR, TEXT_SCREEN + wv_basic_up_to(self, TEXT_SIZE - 1));
        wv_accept(cursor, ",");
    }
    bool ends_line = true;
    while (!wv_at_statement_end(self)) {
        ends_line = false;
        if (wv_accept(cursor, ",")) {
            print_to_column(self, wv_peek_word(self->machine, CURSOR) % COLUMNS < COLUMNS / 2
                                      ? COLUMNS / 2
                                      : COLUMNS);
        } else if (wv_accept(cursor, "TAB(")) {
            print_to_column(self, wv_basic_up_to(self, UINT8_MAX));
            wv_basic_expect(self, ")");
        } else if (!wv_accept(cursor, ";")) {
            print_value(self);
            ends_line = true;
        }
    }
    if (ends_line) {
        print_character(self, '\r');
    }
}

// An argument that may be left out, and the comma after it.
static unsigned optional(wv_interpreter *self, unsigned most, unsigned usual) {
    bool is_given = !wv_at_statement_end(self) && wv_peek_byte(&self->cursor) != ',';
    unsigned value = is_given ? wv_basic_up_to(self, most) : usual;
    wv_accept(&self->cursor, ",");
    return value;
}

static void fill(wv_interpreter *self, unsigned start, unsigned end, unsigned byte) {
    for (unsigned address = start; address < end && address < 0x8000; address++) {
        wv_poke(self->machine, (uint16_t)address, (uint8_t)byte);
        self->work += address % 16 == 0;
    }
}

static void clear_text(wv_interpreter *self) {
    unsigned colour = optional(self, UINT8_MAX, UINT8_MAX);
    fill(self, TEXT_SCREEN, TEXT_SCREEN + TEXT_SIZE,
         colour > 8    ? BLANK
         : colour == 0 ? 0x80
                       : 0x8F + 16 * (colour - 1));
    wv_poke_word(self, CURSOR, TEXT_SCREEN);
}

static void set_pmode(wv_interpreter *self) {
    static const uint8_t pages[] = {1, 2, 2, 4, 4};
    wv_machine *machine = self->machine;
    unsigned first = wv_peek(machine, FIRST_PAGE) * 256U;
    unsigned mode = optional(self, 4, wv_peek(machine, PMODE) % 5U);
    unsigned page = optional(self, 8, 0);
    unsigned start =
        page > 0 ? first + (page - 1) * PAGE_SIZE : wv_peek_word(self->machine, SCREEN_START);
    wv_poke(machine, PMODE, (uint8_t)mode);
    wv_poke(machine, LINE_BYTES, mode == 0 || mode == 2 ? 16 : 32);
    wv_poke_word(self, FOREGROUND, 0x0300);
    wv_poke_word(self, SCREEN_START, start);
    wv_poke_word(self, SCREEN_END, start + pages[mode] * (unsigned)PAGE_SIZE);
}

static void set_screen(wv_interpreter *self) {
    wv_machine *machine = self->machine;
    bool is_graphics = optional(self, UINT8_MAX, wv_peek(machine, VDG_MODE) & 0x80) != 0;
    unsigned set = optional(self, UINT8_MAX, wv_peek(machine, COLOUR_SET)) != 0 ? 0x08 : 0;
    unsigned mode = wv_peek(machine, PMODE) % 5U;
    unsigned vdg = is_graphics ? 0xB0 + 0x10 * mode : 0;
    unsigned sam = is_graphics ? (mode < 4 ? 3 + mode : 6) |
                                     wv_peek_word(self->machine, SCREEN_START) / 512U << 3
                               : TEXT_SCREEN / 512 << 3;
    wv_poke(machine, COLOUR_SET, (uint8_t)set);
    wv_poke(machine, VDG_MODE, (uint8_t)((wv_peek(machine, VDG_MODE) & 0x07U) | vdg | set));
    for (unsigned bit = 0; bit < 10; bit++) {
        wv_poke(machine, (uint16_t)(SAM_MODE + 2 * bit + (sam >> bit & 1)), 0);
    }
}

// Colours 1 to 4 and 5 to 8 are the two sets, and 0 is the first of either.
static unsigned colour_code(wv_interpreter *self, uint16_t variable) {
    unsigned colour = optional(self, 8, UINT8_MAX);
    if (colour == UINT8_MAX) {
        return wv_peek(self->machine, variable);
    }
    colour = colour > 4 ? colour - 4 : colour;
    return wv_peek(self->machine, PMODE) % 2 == 0 ? colour % 2 * 3 : colour > 0 ? colour - 1 : 0;
}

bool wv_do_display(wv_interpreter *self, const char *keyword) {
    wv_span word = wv_span_of(keyword);
    if (wv_word_is(word, "PRINT")) {
        print(self);
    } else if (wv_word_is(word, "CLS")) {
        clear_text(self);
    } else if (wv_word_is(word, "PMODE")) {
        set_pmode(self);
    } else if (wv_word_is(word, "SCREEN")) {
        set_screen(self);
    } else if (wv_word_is(word, "PCLS")) {
        fill(self, wv_peek_word(self->machine, SCREEN_START),
             wv_peek_word(self->machine, SCREEN_END), 0x55 * colour_code(self, BACKGROUND));
    } else if (wv_word_is(word, "COLOR")) {
        wv_poke(self->machine, FOREGROUND, (uint8_t)colour_code(self, FOREGROUND));
        wv_poke(self->machine, BACKGROUND, (uint8_t)colour_code(self, BACKGROUND));
    } else {
        return false;
    }
    return true;
}
