// Keeps source lines, joins them into pieces, and numbers the pieces that share addresses.
#include "program/symbols/table.h"

#include <string.h>

enum { PAGE_2_PREFIX = 0x10, PAGE_3_PREFIX = 0x11 };

static wv_reference piece_count(const wv_symbols *symbols) {
    return (wv_reference)(symbols->pieces.size / sizeof(wv_piece));
}

static void make_overlay(wv_symbols *symbols, wv_piece *piece) {
    if (piece->overlay != 0) {
        return;
    }
    if (symbols->overlay_count < WV_OVERLAY_UNKNOWN - 1) {
        symbols->overlay_count++;
    }
    piece->overlay = symbols->overlay_count;
    for (wv_reference line = piece->first_line; line <= piece->last_line; line++) {
        wv_line_entry_at(symbols, line)->line.overlay = piece->overlay;
    }
    for (wv_symbol_entry *label = wv_entry_at(symbols, piece->first_label); label != NULL;
         label = wv_entry_at(symbols, label->next_in_piece)) {
        label->symbol.overlay = piece->overlay;
    }
}

static void add_bytes(wv_symbols *symbols, const wv_source_line *line, size_t size) {
    wv_piece_byte *bytes = wv_buffer_extend(&symbols->piece_bytes, size * sizeof *bytes);
    for (size_t i = 0; bytes != NULL && i < line->known_size && i < size; i++) {
        bool has_prefix = line->bytes[0] == PAGE_2_PREFIX || line->bytes[0] == PAGE_3_PREFIX;
        wv_byte_role role = i <= (size_t)has_prefix ? WV_BYTE_OPCODE : WV_BYTE_OPERAND;
        bytes[i] = (wv_piece_byte){line->bytes[i], (uint8_t)(line->is_code ? role : WV_BYTE_DATA)};
    }
}

// Gives the latest piece the addresses of its latest line.
static void claim_addresses(wv_symbols *symbols, wv_piece *piece, uint32_t start) {
    wv_reference *lines =
        piece->owner == WV_OWNER_USER ? symbols->user_line : symbols->built_in_line;
    for (uint32_t at = start; at < piece->end; at++) {
        if (piece->owner == WV_OWNER_USER && lines[at] != 0) {
            symbols->is_shared[at] = true;
            make_overlay(symbols,
                         wv_piece_at(symbols, wv_line_entry_at(symbols, lines[at])->piece));
            make_overlay(symbols, piece);
        }
        lines[at] = piece->last_line;
        if (piece->owner == WV_OWNER_USER && (at == piece->start || at % PAGE_BYTES == 0)) {
            wv_claim claim = {piece_count(symbols), symbols->page_claims[at / PAGE_BYTES]};
            wv_buffer_append(&symbols->claims, &claim, sizeof claim);
            if (!symbols->claims.failed) {
                symbols->page_claims[at / PAGE_BYTES] =
                    (wv_reference)(symbols->claims.size / sizeof claim);
            }
        }
    }
}

static bool starts_use(const wv_symbols *symbols, const wv_source_line *line) {
    if (line->use_number == 0 || !line->is_code) {
        return false;
    }
    for (size_t i = wv_symbols_line_count(symbols); i-- > 0;) {
        const wv_source_line *before = wv_symbols_get_line(symbols, i);
        if (before->use_number != line->use_number ||
            strcmp(before->use_file, line->use_file) != 0) {
            break;
        }
        if (before->is_code) {
            return false;
        }
    }
    return true;
}

wv_status wv_put_line(wv_symbols *symbols, wv_source_line line, wv_owner owner) {
    uint32_t end = line.address + (uint32_t)line.size;
    end = end < ADDRESS_COUNT ? end : ADDRESS_COUNT;
    size_t first_byte = symbols->piece_bytes.size / sizeof(wv_piece_byte);
    add_bytes(symbols, &line, end - line.address);
    if (line.known_size > 0) {
        const char *bytes = (const char *)line.bytes;
        line.bytes =
            (const uint8_t *)wv_keep_text(symbols, (wv_span){bytes, bytes + line.known_size});
    }
    if (line.file == NULL || line.text == NULL || (line.use_number != 0 && line.use_file == NULL) ||
        (line.known_size > 0 && line.bytes == NULL) || symbols->piece_bytes.failed ||
        symbols->lines.failed || symbols->pieces.failed) {
        return WV_ERROR_MEMORY;
    }
    line.starts_use = starts_use(symbols, &line);
    wv_line_entry *added = wv_buffer_extend(&symbols->lines, sizeof *added);
    wv_reference which = (wv_reference)wv_symbols_line_count(symbols);
    wv_piece *piece = wv_piece_at(symbols, piece_count(symbols));
    if (added != NULL && (piece == NULL || piece->end != line.address || piece->owner != owner)) {
        piece = wv_buffer_extend(&symbols->pieces, sizeof *piece);
        if (piece == NULL) {
            symbols->lines.size -= sizeof *added;
            return WV_ERROR_MEMORY;
        }
        *piece = (wv_piece){
            .start = line.address, .first_byte = first_byte, .first_line = which, .owner = owner};
    }
    if (added == NULL) {
        return WV_ERROR_MEMORY;
    }
    line.overlay = piece->overlay;
    line.is_system = owner == WV_OWNER_SYSTEM;
    *added = (wv_line_entry){.line = line, .piece = piece_count(symbols)};
    piece->last_line = which;
    piece->end = end;
    symbols->has_owner[owner] = true;
    claim_addresses(symbols, piece, line.address);
    return symbols->claims.failed ? WV_ERROR_MEMORY : WV_OK;
}

wv_status wv_symbols_add_line(wv_symbols *symbols, const wv_source_line *line) {
    wv_source_line copy = *line;
    copy.file = wv_keep_file(symbols, wv_span_of(line->file));
    copy.text = wv_keep_text(symbols, wv_span_of(line->text));
    copy.use_file =
        line->use_number != 0 ? wv_keep_file(symbols, wv_span_of(line->use_file)) : NULL;
    if (line->assembly != NULL) {
        copy.assembly = wv_keep_text(symbols, wv_span_of(line->assembly));
        if (copy.assembly == NULL) {
            return WV_ERROR_MEMORY;
        }
    }
    return wv_put_line(symbols, copy, line->is_system ? WV_OWNER_SYSTEM : WV_OWNER_USER);
}

size_t wv_symbols_line_count(const wv_symbols *symbols) {
    return symbols->lines.size / sizeof(wv_line_entry);
}

const wv_source_line *wv_symbols_get_line(const wv_symbols *symbols, size_t index) {
    return index < wv_symbols_line_count(symbols)
               ? &wv_line_entry_at(symbols, (wv_reference)index + 1)->line
               : NULL;
}

const wv_source_line *wv_symbols_line_at(const wv_symbols *symbols, uint16_t address) {
    wv_reference which = symbols->user_line[address];
    which = which != 0 ? which : symbols->built_in_line[address];
    return which != 0 ? &wv_line_entry_at(symbols, which)->line : NULL;
}

const wv_local *wv_symbols_locals_at(const wv_symbols *symbols, const wv_source_line *line,
                                     size_t *count) {
    const wv_line_entry *entry = (const wv_line_entry *)line;
    *count = entry->local_count;
    return *count > 0 ? (const wv_local *)symbols->locals.data + entry->first_local : NULL;
}

const wv_source_line *wv_piece_line(const wv_symbols *symbols, const wv_piece *piece,
                                    uint16_t address) {
    wv_reference low = piece->first_line;
    for (wv_reference high = piece->last_line; low < high;) {
        wv_reference middle = high - (high - low) / 2;
        if (wv_line_entry_at(symbols, middle)->line.address <= address) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return &wv_line_entry_at(symbols, low)->line;
}

bool wv_symbols_is_shared(const wv_symbols *symbols, uint16_t address) {
    return symbols->is_shared[address];
}
