#include "profile/code.h"
#include "profile/state.h"
#include "support/buffer.h"

#include <wyvern/annotate.h>

#include <stdlib.h>
#include <string.h>

typedef struct owned_annotation {
    wv_annotation annotation; // first, so that a pointer to it is one to the whole
    wv_buffer lines;
    wv_buffer texts; // of the lines without source, each with its NUL
} owned_annotation;

static const wv_symbol *symbol_at(const wv_profile *profile, uint16_t address) {
    const wv_symbols *symbols = profile->map.symbols;
    const wv_symbol *symbol = symbols == NULL ? NULL : wv_symbols_at(symbols, address);
    while (symbol != NULL && symbol->is_system && wv_ram_address(profile->machine, address) >= 0) {
        symbol = wv_symbols_next(symbols, symbol);
    }
    return symbol;
}

static const char *label_at(const wv_profile *profile, uint16_t address, const char *text) {
    const wv_symbol *symbol = symbol_at(profile, address);
    if (symbol == NULL || symbol->kind == WV_SYMBOL_CONSTANT) {
        return NULL;
    }
    // A map gives a local label a suffix that its source line has not.
    return strncmp(text, symbol->name, strcspn(symbol->name, "@")) == 0 ? NULL : symbol->name;
}

static void write_instruction(wv_buffer *texts, const wv_profile *profile,
                              const wv_instruction *instruction) {
    const wv_symbol *target =
        instruction->has_target ? symbol_at(profile, instruction->target) : NULL;
    const char *number = strchr(instruction->operand, '$');
    wv_buffer_print(texts, instruction->operand[0] == '\0' ? "        %s" : "        %-8s",
                    instruction->mnemonic);
    if (target != NULL && number != NULL) {
        const char *rest = number + 1 + strspn(number + 1, "0123456789ABCDEF");
        wv_buffer_print(texts, "%.*s%s%s", (int)(number - instruction->operand),
                        instruction->operand, target->name, rest);
    } else {
        wv_buffer_print(texts, "%s", instruction->operand);
    }
    wv_buffer_append(texts, "", 1);
}

static wv_annotated_line source_line(const wv_profile *profile, const wv_source_line *source,
                                     uint16_t address, uint16_t last) {
    uint32_t end = (uint32_t)source->address + source->size;
    wv_annotated_line line = {.address = address,
                              .size = (uint16_t)((end <= last ? end : last + 1U) - address),
                              .text = source->text,
                              .label = label_at(profile, address, source->text),
                              .source = source};
    for (unsigned i = 0; i < line.size; i++) {
        wv_instruction_cost cost = wv_profile_instruction(profile, (uint16_t)(address + i));
        line.cost.runs = line.cost.runs > 0 ? line.cost.runs : cost.runs;
        line.cost.cycles += cost.cycles;
        line.cost.taken += cost.taken;
    }
    wv_instruction first = wv_instruction_at(profile->machine, address);
    line.is_branch = first.flow == WV_FLOW_BRANCH && first.size == line.size;
    return line;
}

// An instruction that has run starts a line, even within the operand of another.
static wv_annotated_line disassembled_line(wv_buffer *texts, const wv_profile *profile,
                                           uint16_t address) {
    wv_instruction instruction = wv_instruction_at(profile->machine, address);
    wv_annotated_line line = {.address = address,
                              .size = 1,
                              .label = label_at(profile, address, " "),
                              .cost = wv_profile_instruction(profile, address),
                              .is_branch = instruction.flow == WV_FLOW_BRANCH};
    while (line.size < instruction.size &&
           wv_profile_instruction(profile, (uint16_t)(address + line.size)).runs == 0) {
        line.size++;
    }
    if (line.size < instruction.size && line.cost.runs == 0) {
        wv_buffer_print(texts, "        fcb     $%02X%c", wv_peek(profile->machine, address), '\0');
        line.size = 1;
        line.is_branch = false;
    } else {
        write_instruction(texts, profile, &instruction);
    }
    return line;
}

static void add_lines(owned_annotation *out, const wv_profile *profile, wv_routine_id routine) {
    const wv_routine_map *map = &profile->map;
    uint16_t last = wv_map_last(map, routine);
    for (uint32_t at = wv_map_first(map, routine); at <= last;) {
        uint16_t address = (uint16_t)at;
        if (wv_map_routine_at(map, address) != routine) {
            at++;
            continue;
        }
        const wv_source_line *source =
            map->symbols == NULL ? NULL : wv_symbols_line_at(map->symbols, address);
        wv_annotated_line line = source != NULL ? source_line(profile, source, address, last)
                                                : disassembled_line(&out->texts, profile, address);
        wv_buffer_append(&out->lines, &line, sizeof line);
        out->annotation.cycles += line.cost.cycles;
        at += line.size;
    }
}

wv_status wv_annotate(const wv_profile *profile, wv_routine_id routine,
                      wv_annotation **annotation) {
    *annotation = NULL;
    if (routine >= WV_ROUTINE_RANGE + profile->map.range_count) {
        return WV_ERROR_ARGUMENT;
    }
    owned_annotation *out = calloc(1, sizeof *out);
    if (out == NULL) {
        return WV_ERROR_MEMORY;
    }
    add_lines(out, profile, routine);
    if (out->lines.failed || out->texts.failed) {
        wv_annotation_destroy(&out->annotation);
        return WV_ERROR_MEMORY;
    }
    wv_annotated_line *lines = out->lines.data;
    out->annotation.lines = lines;
    out->annotation.line_count = out->lines.size / sizeof *lines;
    const char *text = out->texts.data;
    for (size_t i = 0; i < out->annotation.line_count; i++) {
        if (lines[i].source == NULL) {
            lines[i].text = text;
            text += strlen(text) + 1;
        }
    }
    *annotation = &out->annotation;
    return WV_OK;
}

void wv_annotation_destroy(wv_annotation *annotation) {
    owned_annotation *owned = (owned_annotation *)annotation;
    if (owned != NULL) {
        free(owned->lines.data);
        free(owned->texts.data);
        free(owned);
    }
}
