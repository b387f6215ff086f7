// The listing and the symbol map.
#include "asm/assembler.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    BYTES_IN_A_ROW = 5,
    MOST_ROWS = 8, // for one statement
};

void wv_asm_write_map(const wv_assembly *assembly, wv_buffer *text) {
    static const char *const kinds[] = {
        [WV_ASM_CODE] = "code",
        [WV_ASM_DATA] = "data",
        [WV_ASM_LOCAL] = "local",
        [WV_ASM_CONSTANT] = "constant",
    };
    wv_buffer_print(text, "; wyvern symbols 1\n");
    for (size_t i = 0; i < assembly->symbol_count; i++) {
        const wv_asm_symbol *each = &assembly->symbols[i];
        bool is_local = each->kind == WV_ASM_LOCAL;
        uint32_t size = each->value < 0 ? 0U - (uint32_t)each->value : (uint32_t)each->value;
        wv_buffer_print(text, "%s%-*s equ %s$%04" PRIX32 " ; %s\n", is_local ? "; " : "",
                        is_local ? 21 : 23, each->name, each->value < 0 ? "-" : "", size,
                        kinds[each->kind]);
    }
}

// The address and the bytes from `offset` on, in the first 15 columns.
static void start_row(assembler *as, const statement *row, uint32_t offset) {
    static const char digits[] = "0123456789ABCDEF";
    char columns[] = "               ";
    for (unsigned i = 0; row->shown >= 0 && i < 4; i++) {
        columns[i] = digits[((uint32_t)row->shown + offset) >> (12 - 4 * i) & 0xF];
    }
    char *at = columns + 5;
    for (uint32_t i = offset; i < row->byte_count && i < offset + BYTES_IN_A_ROW; i++) {
        uint8_t byte = ITEMS(as->bytes, uint8_t)[row->first_byte + i];
        *at++ = digits[byte >> 4];
        *at++ = digits[byte & 0xF];
    }
    wv_buffer_append(&as->listing, columns,
                     offset > 0 ? (size_t)(at - columns) : sizeof columns - 1);
}

static void write_statement(assembler *as, const statement *row) {
    char cycles[12] = "";
    if (row->extra_cycles > 0) {
        snprintf(cycles, sizeof cycles, "%d/%d", row->cycles, row->cycles + row->extra_cycles);
    } else if (row->cycles > 0) {
        snprintf(cycles, sizeof cycles, "%d", row->cycles);
    }
    start_row(as, row, 0);
    wv_buffer_print(&as->listing, " %5s %6" PRIu32 "%s%s\n", cycles, row->line,
                    *row->text != '\0' ? "  " : "", row->text);
    for (uint32_t offset = BYTES_IN_A_ROW; offset < row->byte_count; offset += BYTES_IN_A_ROW) {
        start_row(as, row, offset);
        bool is_cut =
            offset == (MOST_ROWS - 1) * BYTES_IN_A_ROW && offset + BYTES_IN_A_ROW < row->byte_count;
        wv_buffer_print(&as->listing, is_cut ? " ...\n" : "\n");
        if (is_cut) {
            break;
        }
    }
}

void wv_asm_write_listing(assembler *as) {
    wv_buffer_print(&as->listing, "; wyvern listing 1\n");
    uint32_t file = UINT32_MAX;
    for (size_t i = 0; i < ITEM_COUNT(as->rows, statement); i++) {
        const statement *row = &ITEMS(as->rows, statement)[i];
        if (row->file != file) {
            file = row->file;
            wv_buffer_print(&as->listing, "; file %s\n",
                            ITEMS(as->common.file_names, const char *)[file]);
        }
        write_statement(as, row);
        for (uint32_t line = 0; line < row->body_lines; line++) {
            write_statement(
                as,
                &(statement){.text = row->body[line], .line = row->line + line + 1, .shown = -1});
        }
    }
    wv_asm_write_map(&as->result, &as->listing);
    if (as->listing.failed) {
        longjmp(as->escape, ESCAPE_MEMORY);
    }
    // The source's control characters must not drive a terminal.
    for (char *at = as->listing.data; *at != '\0'; at++) {
        if (((uint8_t)*at < ' ' && !is_space(*at)) || *at == 0x7F) {
            *at = '?';
        }
    }
    as->result.listing = as->listing.data;
}
