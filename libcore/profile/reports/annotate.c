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

typedef struct annotator {
    wv_routine_map *map;
    wv_layer *layer;
    owned_annotation *out;
} annotator;

static wv_instruction instruction_at(const annotator *self, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_map_read(self->map, self->layer, address, bytes);
    return wv_disassemble(bytes, address);
}

static wv_instruction_cost cost_at(const annotator *self, unsigned address) {
    return wv_map_cost(self->map, self->layer, (uint16_t)address);
}

static const char *label_at(const annotator *self, uint16_t address, const char *text) {
    const wv_symbol *symbol = wv_map_symbol(self->map, self->layer, address, NULL);
    if (symbol == NULL || symbol->kind == WV_SYMBOL_CONSTANT) {
        return NULL;
    }
    // A map gives a local label a suffix that its source line has not.
    return strncmp(text, symbol->name, strcspn(symbol->name, "@")) == 0 ? NULL : symbol->name;
}

// An operand may be in the routine's own layer, or in whatever memory is mapped beside it.
static const wv_symbol *symbol_of_operand(const annotator *self, uint16_t address) {
    const wv_routine_map *map = self->map;
    if (map->symbols == NULL || (wv_flags_at(self->layer, address) & WV_STARTS_PART)) {
        return wv_map_symbol(map, self->layer, address, NULL);
    }
    return wv_symbols_at_location(map->symbols,
                                  wv_symbols_locate(map->symbols, map->target, address));
}

static void write_instruction(const annotator *self, const wv_instruction *instruction) {
    wv_buffer *texts = &self->out->texts;
    const wv_symbol *target =
        instruction->has_target ? symbol_of_operand(self, instruction->target) : NULL;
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

static wv_annotated_line source_line(const annotator *self, const wv_source_line *source,
                                     uint16_t address, uint16_t last) {
    uint32_t end = (uint32_t)source->address + source->size;
    wv_annotated_line line = {
        .address = address,
        .size = (uint16_t)((end <= last ? end : last + 1U) - address),
        .text = source->text,
        .label = source->assembly == NULL ? label_at(self, address, source->text) : NULL,
        .source = source};
    for (unsigned i = 0; i < line.size; i++) {
        wv_instruction_cost cost = cost_at(self, address + i);
        line.cost.runs = line.cost.runs > 0 ? line.cost.runs : cost.runs;
        line.cost.cycles += cost.cycles;
        line.cost.taken += cost.taken;
    }
    wv_instruction first = instruction_at(self, address);
    line.is_branch = first.flow == WV_FLOW_BRANCH && first.size == line.size;
    return line;
}

// An instruction that has run starts a line, even within the operand of another.
static wv_annotated_line disassembled_line(const annotator *self, uint16_t address) {
    wv_instruction instruction = instruction_at(self, address);
    wv_annotated_line line = {.address = address,
                              .size = 1,
                              .label = label_at(self, address, " "),
                              .cost = cost_at(self, address),
                              .is_branch = instruction.flow == WV_FLOW_BRANCH};
    while (line.size < instruction.size && cost_at(self, address + line.size).runs == 0) {
        line.size++;
    }
    if (line.size < instruction.size && line.cost.runs == 0) {
        uint8_t bytes[WV_LONGEST_INSTRUCTION];
        wv_map_read(self->map, self->layer, address, bytes);
        wv_buffer_print(&self->out->texts, "        fcb     $%02X%c", bytes[0], '\0');
        line.size = 1;
        line.is_branch = false;
    } else {
        write_instruction(self, &instruction);
    }
    return line;
}

static void add_lines(owned_annotation *out, wv_routine_map *map, wv_routine_id routine) {
    annotator self = {map, wv_map_layer_of(map, routine), out};
    bool has_one_place = self.layer != NULL;
    uint16_t last = wv_map_last(map, routine);
    for (uint32_t at = wv_map_first(map, routine); at <= last;) {
        uint16_t address = (uint16_t)at;
        self.layer = has_one_place ? self.layer : wv_map_resident(map, address, WV_NO_ROUTINE);
        bool is_in_range = wv_flags_at(self.layer, address) & WV_IN_RANGE;
        if (has_one_place ? is_in_range : wv_map_routine_in(map, self.layer, address) != routine) {
            at++;
            continue;
        }
        const wv_source_line *source = wv_map_line(map, self.layer, address);
        wv_annotated_line line = source != NULL ? source_line(&self, source, address, last)
                                                : disassembled_line(&self, address);
        wv_buffer_append(&out->lines, &line, sizeof line);
        out->annotation.cycles += line.cost.cycles;
        at += line.size;
    }
}

// A routine's labels all lie between it and the next routine that stands alone.
static void add_labels_within(owned_annotation *out, wv_routine_map *map, wv_routine_id routine) {
    wv_layer *layer = wv_map_layer_of(map, routine);
    if (layer == NULL) {
        return;
    }
    int32_t first = map->parts[routine].address;
    int32_t end = wv_find_up(layer, first + 1, WV_CALL_TARGET), last_within = first;
    for (int32_t at = first; (at = wv_find_up(layer, at + 1, WV_STARTS)) < end;) {
        last_within =
            wv_map_row_of(map, wv_map_part(map, layer, (uint16_t)at)) == routine ? at : last_within;
    }
    for (int32_t at = first; (at = wv_find_up(layer, at + 1, WV_STARTS)) <= last_within;) {
        wv_routine_id label = wv_map_part(map, layer, (uint16_t)at);
        if (wv_map_row_of(map, label) == routine || map->parts[label].role == WV_ROLE_UNKNOWN) {
            add_lines(out, map, label);
        }
    }
}

static wv_status annotate(const wv_profile *profile, wv_routine_id routine, bool is_grouped,
                          wv_annotation **annotation) {
    *annotation = NULL;
    if (!wv_profile_has_routine(profile, routine)) {
        return WV_ERROR_ARGUMENT;
    }
    owned_annotation *out = calloc(1, sizeof *out);
    if (out == NULL) {
        return WV_ERROR_MEMORY;
    }
    add_lines(out, profile->map, routine);
    if (is_grouped) {
        add_labels_within(out, profile->map, routine);
    }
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

wv_status wv_annotate(const wv_profile *profile, wv_routine_id routine,
                      wv_annotation **annotation) {
    return annotate(profile, routine, false, annotation);
}

wv_status wv_annotate_group(const wv_profile *profile, wv_routine_id routine,
                            wv_annotation **annotation) {
    return annotate(profile, routine, true, annotation);
}

void wv_annotation_destroy(wv_annotation *annotation) {
    owned_annotation *owned = (owned_annotation *)annotation;
    if (owned != NULL) {
        free(owned->lines.data);
        free(owned->texts.data);
        free(owned);
    }
}
