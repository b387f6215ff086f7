// Tells apart the label, operation and operand of a line of source in a listing.
#include "cpu/opcodes.h"
#include "program/symbols/files/listing.h"

#include <string.h>

bool wv_is_comment(wv_span word) {
    return !wv_span_is_empty(word) &&
           (*word.start == ';' || *word.start == '*' || *word.start == '#');
}

bool wv_is_equate(wv_span word) {
    return wv_word_is_among(word, "equ set =");
}

bool wv_is_pragma(wv_span word) {
    return wv_word_is_among(word, "pragma *pragma **pragma opt");
}

bool wv_reserves_space(wv_span word) {
    return wv_word_is_among(word, "rmb rmd rmw rmq .ds .rs .blkb");
}

bool wv_makes_data(wv_span word) {
    return wv_reserves_space(word) ||
           wv_word_is_among(
               word, "fcb fdb fdbs fqb fcc fcn fcs fcv fci fcz fill fzb rzb zmb zmd zmq "
                     "bsz align includebin dts dtb mod emod .db .dw .byte .word .4byte .quad "
                     ".ascii .ascis .asciz .str .strs .strz");
}

bool wv_is_instruction(wv_span word) {
    for (size_t i = 0; i < wv_opcode_count && !wv_span_is_empty(word); i++) {
        if (wv_to_lower(*word.start) == wv_opcodes[i].mnemonic[0] &&
            wv_word_is(word, wv_opcodes[i].mnemonic)) {
            return true;
        }
    }
    return wv_word_is_among(word, "lsl lsla lslb bhs blo lbhs lblo");
}

bool wv_is_operation(wv_span word) {
    return wv_is_instruction(word) || wv_makes_data(word) || wv_is_equate(word) ||
           wv_word_is_among(word, "org put end setdp section endsection include endm endc endif");
}

bool wv_list_has(wv_span list, const char *item) {
    while (!wv_span_is_empty(list)) {
        if (wv_word_is(wv_take_until(&list, ','), item)) {
            return true;
        }
    }
    return false;
}

static bool starts_with_label(const wv_listed_line *line, wv_span first, wv_span second) {
    if (line->at_margin || wv_is_equate(second) || wv_word_is_among(second, "macro macr struct")) {
        return true;
    }
    if (line->margin_known || !line->has_address || wv_is_operation(first)) {
        return false;
    }
    return wv_span_is_empty(line->bytes) || wv_is_operation(second);
}

void wv_split_statement(wv_listed_line *line) {
    wv_span rest = line->text;
    wv_span first = wv_take_word(&rest);
    wv_span after_first = rest;
    wv_span second = wv_take_word(&after_first);
    line->label = line->operation = line->operand = line->rest = (wv_span){rest.end, rest.end};
    if (wv_span_is_empty(first) || (wv_is_comment(first) && !wv_is_pragma(first))) {
        return;
    }
    const char *colon = memchr(first.start, ':', wv_span_length(first));
    if (colon != NULL) {
        line->label = (wv_span){first.start, colon};
        rest.start = colon + 1;
    } else if (!wv_is_comment(first) && starts_with_label(line, first, second)) {
        line->label = first;
    } else {
        rest.start = first.start;
    }
    wv_span operation = wv_take_word(&rest);
    if (!wv_is_comment(operation) || wv_is_pragma(operation)) {
        line->operation = operation;
        line->rest = wv_span_trim(rest);
        line->operand = wv_take_word(&rest);
        line->operand = wv_take_until(&line->operand, ';');
    }
}
