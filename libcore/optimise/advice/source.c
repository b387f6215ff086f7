#include "optimise/advice/source.h"

#include "program/words.h"
#include "support/error.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char surround_path[] = "<linked program>";

// Files are read once, so that every build is made from the same text.
typedef struct copy {
    char *path;
    void *bytes;
    size_t size;
    bool is_built_in;
} copy;

static copy *find_copy(const source *self, const char *path) {
    copy *copies = self->copies.data;
    for (size_t i = 0; i < self->copies.size / sizeof *copies; i++) {
        if (strcmp(copies[i].path, path) == 0) {
            return &copies[i];
        }
    }
    return NULL;
}

static const source_file *find_file(const source *self, const char *path) {
    for (size_t i = 0; i < self->file_count; i++) {
        if (strcmp(self->files[i].path, path) == 0) {
            return &self->files[i];
        }
    }
    return NULL;
}

static void *duplicate(const void *bytes, size_t size) {
    void *twin = malloc(size + 1);
    return twin != NULL && size > 0 ? memcpy(twin, bytes, size) : twin;
}

static wv_status read_once(source *self, wv_asm_reader *read, const char *path, void **bytes,
                           size_t *size, wv_error *error) {
    const copy *known = find_copy(self, path);
    if (known == NULL) {
        copy fresh = {.is_built_in = read != self->options.read};
        wv_status status = read(self->options.user, path, &fresh.bytes, &fresh.size, error);
        if (status != WV_OK) {
            return status;
        }
        fresh.path = duplicate(path, strlen(path) + 1);
        copy *added = fresh.path != NULL ? wv_buffer_extend(&self->copies, sizeof fresh) : NULL;
        if (added == NULL) {
            free(fresh.path);
            free(fresh.bytes);
            return WV_ERROR_MEMORY;
        }
        *added = fresh;
        known = added;
    }
    const source_file *file = find_file(self, path);
    bool is_edited = file != NULL && file->edited.size > 0;
    *size = is_edited ? file->edited.size : known->size;
    *bytes = duplicate(is_edited ? file->edited.data : known->bytes, *size);
    return *bytes != NULL ? WV_OK : WV_ERROR_MEMORY;
}

static wv_status read_own(void *user, const char *path, void **bytes, size_t *size,
                          wv_error *error) {
    source *self = user;
    if (self->surround.size > 0 && strcmp(path, surround_path) == 0) {
        *size = self->surround.size;
        *bytes = duplicate(self->surround.data, *size);
        return *bytes != NULL ? WV_OK : WV_ERROR_MEMORY;
    }
    return read_once(self, self->options.read, path, bytes, size, error);
}

static wv_status read_built_in(void *user, const char *path, void **bytes, size_t *size,
                               wv_error *error) {
    source *self = user;
    return read_once(self, self->options.read_built_in, path, bytes, size, error);
}

bool wv_source_assemble(source *self, wv_dialect dialect, wv_assembly **assembly) {
    wv_asm_options options = self->options;
    options.read = read_own;
    options.read_built_in = options.read_built_in != NULL ? read_built_in : NULL;
    options.user = self;
    options.references = dialect == options.dialect;
    options.dialect = dialect;
    options.listing = false;
    const char *path = self->surround.size > 0 ? surround_path : self->path;
    wv_status status = wv_assemble(path, &options, assembly);
    if (*assembly == NULL) {
        longjmp(*self->pool->escape, 1);
    }
    if (self->linked.program != NULL) {
        (*assembly)->has_entry = true;
        (*assembly)->entry = self->linked.program->entry;
    }
    return status == WV_OK;
}

static void split_file(source *self, source_file *file, const char *path) {
    const copy *read = find_copy(self, path);
    *file = (source_file){.path = path, .text = "", .is_built_in = true};
    wv_lines lines;
    if (read != NULL) {
        file->text = read->size > 0 ? read->bytes : "";
        file->size = read->size;
        file->is_built_in = read->is_built_in;
    }
    if (wv_lines_open(&lines, file->text, file->size, NULL) == WV_OK) {
        for (wv_span line; wv_lines_next(&lines, &line);) {
            *ADD(self->pool, file->lines) = line;
        }
    }
    file->slots = NEW(self->pool, int, file->lines.count + 1);
    for (size_t i = 0; i <= file->lines.count; i++) {
        file->slots[i] = NONE;
    }
}

static bool starts_with(const char *at, const char *end, const char *word) {
    for (; *word != '\0'; at++, word++) {
        if (at == end || tolower((unsigned char)*at) != *word) {
            return false;
        }
    }
    return true;
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && isspace((unsigned char)*at)) {
        at++;
    }
    return at;
}

// Whether a line has the comment "wyvern: WORD".
static bool asks(wv_span line, const char *word) {
    static const char mark[] = "wyvern:";
    for (const char *at = line.start; at < line.end; at++) {
        if ((*at | ' ') == 'w' && starts_with(at, line.end, mark)) {
            return starts_with(skip_blanks(at + strlen(mark), line.end), line.end, word);
        }
    }
    return false;
}

static bool is_remark(wv_span line) {
    const char *at = skip_blanks(line.start, line.end);
    return at == line.end || *at == ';' || (*at == '*' && !starts_with(at, line.end, "*pragma"));
}

static void protect_lines(source *self, const source_file *file) {
    bool is_off = false, keeps_next = false;
    for (size_t i = 0; i < file->lines.count; i++) {
        wv_span line = file->lines.items[i];
        is_off = asks(line, "off") || (is_off && !asks(line, "on"));
        keeps_next |= asks(line, "keep");
        if (file->slots[i + 1] != NONE) {
            if (is_off || keeps_next) {
                self->slots.items[file->slots[i + 1]].fixed = "a comment protects it";
            }
            keeps_next = false;
        }
    }
}

// A label with nothing after it, or with CMOC's "equ *".
static bool is_bare_label(wv_span line) {
    const char *at = line.start;
    while (at < line.end && !isspace((unsigned char)*at)) {
        at++;
    }
    bool has_label = at > line.start;
    at = skip_blanks(at, line.end);
    if (starts_with(at, line.end, "equ")) {
        at = skip_blanks(at + strlen("equ"), line.end);
        return has_label && at < line.end && *at == '*' &&
               (at + 1 == line.end || isspace((unsigned char)at[1]));
    }
    return has_label && is_remark((wv_span){at, line.end});
}

static void look_back(const source *self, slot *added) {
    const wv_asm_line *line = added->line, *before = line > self->original->lines ? line - 1 : line;
    const source_file *file = &self->files[line->file];
    added->follows_closely = before->file == line->file && before->line < line->line &&
                             before->call_line == line->call_line &&
                             line->line <= file->lines.count;
    for (uint32_t i = before->line; added->follows_closely && i + 1 < line->line; i++) {
        if (!is_remark(file->lines.items[i])) {
            added->starts_block = true;
            added->follows_closely = is_bare_label(file->lines.items[i]);
        }
    }
    added->starts_block |= !added->follows_closely;
}

static void add_slot(source *self, const wv_asm_line *line) {
    source_file *file = &self->files[line->file];
    slot *added = ADD(self->pool, self->slots);
    *added = (slot){.line = line, .count = 1, .index = (int)self->slots.count - 1};
    wv_slot_split(added, self);
    look_back(self, added);
    if (line->call_line != 0 || line->is_repeated) {
        added->fixed = "it is in a macro or a repeat, which other lines share";
    } else if (file->is_built_in || line->line > file->lines.count) {
        added->fixed = "it is in a built-in file";
    } else if (file->slots[line->line] != NONE) {
        added->fixed = "its file is included more than once";
        self->slots.items[file->slots[line->line]].fixed = added->fixed;
    } else {
        file->slots[line->line] = (int)self->slots.count - 1;
    }
}

bool wv_source_places(const source *self, const wv_asm_line *before, const wv_asm_line *line) {
    const source_file *file = &self->files[line->file];
    if (before->file != line->file || before->line > line->line || line->line > file->lines.count) {
        return line->address != before->address + before->size;
    }
    for (uint32_t i = before->line; i + 1 < line->line; i++) {
        wv_span text = file->lines.items[i];
        if (!is_remark(text) && !wv_is_blank(*text.start)) {
            wv_take_word(&text);
        }
        if (!is_remark(text) && wv_word_is_among(wv_take_word(&text),
                                                 "org .org reorg align section sect .area phase")) {
            return true;
        }
    }
    return false;
}

// lwasm makes an object file in one pass, so the module is assembled as it would be.
static wv_status open_module(source *self, wv_error *error) {
    void *bytes;
    size_t size;
    wv_lines lines;
    wv_status status = read_own(self, self->path, &bytes, &size, error);
    if (status != WV_OK) {
        return status;
    }
    free(bytes);
    status = wv_lines_open(&lines, find_copy(self, self->path)->bytes, size, error);
    status = status == WV_OK ? wv_surround_module(self, lines, &self->surround, error) : status;
    if (self->surround.failed) {
        longjmp(*self->pool->escape, 1);
    }
    self->options.dialect = WV_DIALECT_LWASM;
    return status;
}

wv_status wv_source_open(source *self, wv_error *error) {
    wv_status status = self->linked.program != NULL ? open_module(self, error) : WV_OK;
    if (status != WV_OK) {
        return status;
    }
    if (!wv_source_assemble(self, self->options.dialect, &self->original)) {
        const wv_asm_diagnostic *first = self->original->diagnostics;
        while (!first->is_error) {
            first++;
        }
        return wv_fail(error, WV_ERROR_INPUT, 0, "%s:%u: %s", first->file, (unsigned)first->line,
                       first->message);
    }
    for (wv_dialect tool = WV_DIALECT_LWASM; tool <= WV_DIALECT_ASM6809; tool++) {
        wv_assembly *trial = NULL;
        self->suits[tool] =
            tool == self->options.dialect ||
            (self->options.dialect == WV_DIALECT_AUTO && wv_source_assemble(self, tool, &trial));
        wv_assembly_free(trial);
    }
    const wv_assembly *original = self->original;
    self->files = NEW(self->pool, source_file, original->file_count);
    for (; self->file_count < original->file_count; self->file_count++) {
        split_file(self, &self->files[self->file_count], original->files[self->file_count]);
    }
    for (size_t i = 0; i < original->line_count; i++) {
        if (original->lines[i].is_instruction) {
            add_slot(self, &original->lines[i]);
        }
    }
    for (size_t i = 0; i < self->slots.count; i++) {
        self->slots.items[i].now = &self->slots.items[i].original;
    }
    for (size_t i = 0; i < self->file_count; i++) {
        protect_lines(self, &self->files[i]);
    }
    return self->linked.program != NULL ? wv_check_module(self, error) : WV_OK;
}

void wv_source_close(source *self) {
    copy *copies = self->copies.data;
    for (size_t i = 0; i < self->copies.size / sizeof *copies; i++) {
        free(copies[i].path);
        free(copies[i].bytes);
    }
    free(copies);
    free(self->surround.data);
    for (size_t i = 0; i < self->file_count; i++) {
        free(self->files[i].edited.data);
        free(self->files[i].slots_at.data);
    }
    wv_assembly_free(self->original);
}

static const char *line_ending(const source_file *file) {
    const char *end = file->lines.items[0].end;
    size_t rest = (size_t)(file->text + file->size - end);
    return rest == 0 || *end != '\r' ? "\n" : rest > 1 && end[1] == '\n' ? "\r\n" : "\r";
}

static void render_file(source *self, source_file *file) {
    const char *copied = file->text, *end = file->text + file->size;
    file->edited.size = file->slots_at.size = 0;
    for (size_t i = 0; i < file->lines.count; i++) {
        int index = file->slots[i + 1];
        const slot *here = index != NONE ? &self->slots.items[index] : NULL;
        size_t lines = 1;
        if (here != NULL && (here->now != &here->original || here->padding > 0)) {
            const char *ending = line_ending(file);
            wv_span line = file->lines.items[i];
            wv_buffer_append(&file->edited, copied, (size_t)(line.start - copied));
            size_t start = file->edited.size;
            wv_slot_print(here, here->now, here->count, here->padding, ending, &file->edited);
            for (lines = 0; start < file->edited.size; start++) {
                lines += ((char *)file->edited.data)[start] == *ending;
            }
            copied = line.end + (line.end < end && *line.end == '\r');
            copied += copied < end && *copied == '\n';
        }
        for (; lines > 0; lines--) {
            wv_buffer_append(&file->slots_at, &index, sizeof index);
        }
    }
    if (copied != file->text) {
        wv_buffer_append(&file->edited, copied, (size_t)(end - copied));
        if (file->edited.size == 0) {
            wv_buffer_print(&file->edited, "%s", line_ending(file));
        }
    }
    if (file->edited.failed || file->slots_at.failed) {
        longjmp(*self->pool->escape, 1);
    }
}

// A slot's first line has the slot's own comment, so only later ones can bring theirs.
static void find_moved_comments(source *self) {
    slot *slots = self->slots.items;
    for (size_t i = 0; i < self->slots.count; i++) {
        slots[i].has_moved = false;
    }
    for (size_t i = 0; i < self->slots.count; i++) {
        for (int part = 1; part < slots[i].count; part++) {
            const slot *from = slots[i].now[part].moved_from;
            if (from != NULL && from->count == 0) {
                slots[from->index].has_moved = true;
            }
        }
    }
}

void wv_source_render(source *self) {
    find_moved_comments(self);
    for (size_t i = 0; i < self->file_count; i++) {
        render_file(self, &self->files[i]);
    }
}

int wv_source_slot_at(const source *self, const char *path, uint32_t line) {
    const source_file *file = path != NULL ? find_file(self, path) : NULL;
    return file != NULL && line > 0 && line <= file->slots_at.size / sizeof(int)
               ? ((const int *)file->slots_at.data)[line - 1]
               : NONE;
}
