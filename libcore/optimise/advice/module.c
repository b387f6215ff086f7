// One module of a linked program, such as CMOC's output. It cannot run alone, so it is assembled
// inside a made-up source that has the rest of the program as bytes, puts each of its sections
// where the linker did, and defines what it imports.
#include "optimise/advice/source.h"

#include "program/symbols/files/draft.h"
#include "support/error.h"

#include <string.h>

enum { BYTES_A_LINE = 32 };

static wv_span without_folder(wv_span path) {
    const char *start = path.end;
    while (start > path.start && start[-1] != '/') {
        start--;
    }
    return (wv_span){start, path.end};
}

static bool is_own(wv_span module, const char *path) {
    wv_span name = without_folder(wv_span_of(path));
    module = without_folder(module);
    return wv_spans_equal(wv_take_until(&module, '.'), wv_take_until(&name, '.'));
}

// Each address's byte, or NONE.
static int16_t *flatten(wv_pool *pool, const wv_program *program) {
    int16_t *image = NEW(pool, int16_t, ADDRESSES);
    memset(image, NONE, ADDRESSES * sizeof *image);
    for (size_t i = 0; i < program->segment_count; i++) {
        for (uint32_t k = 0; k < program->segments[i].size; k++) {
            image[program->segments[i].address + k] = program->segments[i].bytes[k];
        }
    }
    return image;
}

static bool write_sections(const source *self, const wv_draft *map, int16_t *image,
                           wv_buffer *text) {
    bool has_any = false;
    WV_FOR_EACH(const wv_draft_section, section, map->sections) {
        if (is_own(section->module, self->path)) {
            wv_buffer_print(text, " section %.*s\n org %d\n endsection\n",
                            (int)wv_span_length(section->name), section->name.start,
                            section->address);
            for (uint32_t i = 0; i < section->size; i++) {
                image[(section->address + i) % ADDRESSES] = NONE;
            }
            has_any = true;
        }
    }
    return has_any;
}

static void write_others(const int16_t *image, wv_buffer *text) {
    wv_buffer_print(text, " section wyvern.others");
    for (int address = 0, count = 0; address < ADDRESSES; address++) {
        if (image[address] == NONE) {
            count = 0;
            continue;
        }
        if (count == 0) {
            wv_buffer_print(text, "\n org %d", address);
        }
        wv_buffer_print(text, count++ % BYTES_A_LINE == 0 ? "\n fcb %d" : ",%d", image[address]);
    }
    wv_buffer_print(text, "\n endsection\n");
}

wv_span wv_declared_name(wv_span line, const char *directives) {
    bool has_label = !wv_span_is_empty(line) && !wv_is_blank(*line.start);
    wv_span first = wv_take_word(&line), second = wv_take_word(&line);
    bool is_remark = has_label && (*first.start == '*' || *first.start == ';');
    if (!is_remark && wv_word_is_among(has_label ? second : first, directives)) {
        return has_label ? first : second;
    }
    return (wv_span){line.start, line.start};
}

// One that the map lacks is never used.
static void write_imports(const source *self, const wv_draft *map, wv_lines lines,
                          wv_buffer *text) {
    for (wv_span line; wv_lines_next(&lines, &line);) {
        wv_span name = wv_declared_name(line, "import extern external");
        if (wv_span_is_empty(name)) {
            continue;
        }
        int length = (int)wv_span_length(name), address = 0;
        bool is_defined_here = false;
        for (const wv_draft_symbol *each = NULL; (each = wv_draft_find(map, name, each)) != NULL;) {
            is_defined_here |= is_own(each->module, self->path);
            address = each->value;
        }
        if (!is_defined_here) {
            wv_buffer_print(text, "%.*s set %d\n", length, name.start, address);
        }
    }
}

wv_status wv_surround_module(source *self, wv_lines module, wv_buffer *text, wv_error *error) {
    int16_t *image = flatten(self->pool, self->linked.program);
    wv_draft map;
    wv_status status = wv_draft_read(&map, self->linked.map, self->linked.map_size, error);
    if (status == WV_OK && !write_sections(self, &map, image, text)) {
        status =
            wv_fail(error, WV_ERROR_INPUT, 0, "the linker's map has no sections of this module");
    }
    if (status == WV_OK) {
        write_others(image, text);
        write_imports(self, &map, module, text);
        wv_buffer_print(text, " include \"%s\"\n", self->path);
        text->failed |= wv_draft_status(&map) != WV_OK;
    }
    wv_draft_free(&map);
    return status;
}

wv_status wv_check_module(const source *self, wv_error *error) {
    const int16_t *image = flatten(self->pool, self->linked.program);
    for (size_t i = 0; i < self->original->line_count; i++) {
        const wv_asm_line *line = &self->original->lines[i];
        for (uint32_t k = 0; line->is_instruction && k < line->size; k++) {
            if (image[(line->address + k) % ADDRESSES] != line->bytes[k]) {
                return wv_fail(error, WV_ERROR_INPUT, line->line,
                               "the linked program has other bytes for this line; build it again");
            }
        }
    }
    return WV_OK;
}
