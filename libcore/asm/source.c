// Files, and the stack of frames that lines are read from.
#include "asm/assembler.h"

enum { CONTROL_Z = 0x1A };

static const char built_in_folder[] = "<built-in>/";

static void read_file(assembler *as, source_file *file) {
    *PUSH(as, as->common.files, source_file *) = file;
    wv_error error = {0};
    void *bytes = NULL;
    const wv_asm_options *options = as->options;
    const char *path = file->path.text.start;
    file->is_built_in = options->read_built_in != NULL &&
                        strncmp(path, built_in_folder, strlen(built_in_folder)) == 0;
    wv_asm_reader *read = file->is_built_in ? options->read_built_in : options->read;
    wv_status status = read(options->user, path, &bytes, &file->size, &error);
    if (status == WV_ERROR_MEMORY) {
        longjmp(as->escape, ESCAPE_MEMORY);
    }
    if (status != WV_OK) {
        const char *reason = error.message[0] != '\0' ? error.message : wv_status_text(status);
        file->failure = wv_asm_copy(as, &as->common.lasting, span_of(reason)).start;
        return;
    }
    file->bytes = bytes;
    if (file->size > MAX_TEXT - as->common.file_bytes) {
        file->failure = "the files come to more than 64 MiB";
        return;
    }
    as->common.file_bytes += file->size;
}

static void list_file(assembler *as, source_file *file) {
    file->index = (uint32_t)ITEM_COUNT(as->common.file_names, const char *);
    *PUSH(as, as->common.file_names, const char *) = file->path.text.start;
}

// Each path is asked for once, so every pass sees the same contents.
static source_file *file_at(assembler *as, wv_span path) {
    source_file *file = wv_names_find(&as->common.paths, &(wv_name){.text = path});
    if (file == NULL) {
        file = wv_asm_allocate(as, &as->common.lasting, sizeof *file);
        file->path.text = wv_asm_copy(as, &as->common.lasting, path);
        wv_asm_add_name(as, &as->common.paths, &file->path);
        read_file(as, file);
        if (file->failure == NULL || as->common.file_names.size == 0) {
            list_file(as, file);
        }
    }
    return file;
}

// Ctrl-Z ends a DOS text file, and padding or junk may follow. Within a line it is only a
// character.
static const char *end_of_text(wv_span text) {
    const char *at = text.start;
    while ((at = memchr(at, CONTROL_Z, (size_t)(text.end - at))) != NULL) {
        const char *mark = at;
        while (at < text.end && (*at == CONTROL_Z || *at == '\0' || is_space(*at))) {
            at++;
        }
        if (at == text.end || mark == text.start || mark[-1] == '\n' || mark[-1] == '\r') {
            return mark;
        }
    }
    return text.end;
}

static void split_into_lines(assembler *as, source_file *file) {
    wv_lines lines;
    wv_error error;
    if (wv_lines_open(&lines, file->bytes, file->size, &error) != WV_OK) {
        as->statement = (statement){.file = file->index};
        wv_asm_fatal(as, "%s", error.message);
    }
    lines.rest.end = end_of_text(lines.rest);
    wv_span original = lines.rest;
    char *text = wv_asm_allocate(as, &as->common.lasting, span_size(original) + 1);
    memcpy(text, original.start, span_size(original));
    const char *nul = text + strlen(text);
    as->scratch.size = 0;
    for (wv_span line; wv_lines_next(&lines, &line);) {
        char *end = text + (line.end - original.start);
        if (end > nul || lines.number > MAX_LINES) {
            as->statement = (statement){.file = file->index, .line = lines.number};
            wv_asm_fatal(as, end > nul ? "this is not a text file: it holds a NUL byte"
                                       : "the file has too many lines");
        }
        *end = '\0';
        *PUSH(as, as->scratch, const char *) = end - span_size(line);
    }
    file->lines = wv_asm_allocate(as, &as->common.lasting, as->scratch.size);
    file->line_count = lines.number;
    if (lines.number > 0) {
        memcpy(file->lines, as->scratch.data, as->scratch.size);
    }
}

frame *wv_asm_push_frame(assembler *as, frame lines) {
    if (as->now.depth == MAX_NESTING) {
        wv_asm_fatal(as, "includes and macros nest more than %d deep: is '%.*s' recursive?",
                     MAX_NESTING, SPAN(as->statement.name));
    }
    lines.next = lines.first;
    lines.is_repeat |= as->statement.is_repeated;
    if (lines.call_line == 0) {
        lines.call_file = as->statement.call_file;
        lines.call_line = as->statement.call_line;
    }
    as->frames[as->now.depth] = lines;
    return &as->frames[as->now.depth++];
}

static frame *push_file(assembler *as, source_file *file) {
    if (file->lines == NULL) {
        split_into_lines(as, file);
    }
    return wv_asm_push_frame(as, (frame){.file = file, .end = file->line_count});
}

void wv_asm_open_next_source(assembler *as) {
    size_t index = as->now.sources_opened++;
    const char *path = index == 0 ? as->path : as->options->more_paths[index - 1];
    source_file *file = file_at(as, span_of(path));
    as->statement = (statement){0};
    if (file->failure != NULL) {
        if (index > 0) {
            list_file(as, file);
        }
        as->statement.file = file->index;
        wv_asm_fatal(as, "%s", file->failure);
    }
    if (push_file(as, file)->end == 0 && as->options->more_path_count == 0) {
        wv_asm_fatal(as, "the file is empty");
    }
}

static void finish_frame(assembler *as, frame *top) {
    if (top->repeats > 0) {
        wv_asm_charge(as, 0);
        top->repeats--;
        top->next = top->first;
        wv_asm_new_scope(as, top->outer_scope);
        return;
    }
    if (top->outer_scope != 0) {
        as->now.scope = top->outer_scope;
    }
    if (top->outer_section != NULL) {
        wv_asm_enter_section(as, top->outer_section);
    }
    as->now.depth--;
}

static bool has_more_sources(const assembler *as) {
    return as->now.sources_opened <= as->options->more_path_count;
}

bool wv_asm_next_line(assembler *as) {
    while (as->now.depth > 0 || has_more_sources(as)) {
        if (as->now.depth == 0) {
            wv_asm_open_next_source(as);
        }
        frame *top = &as->frames[as->now.depth - 1];
        if (top->next == top->end) {
            finish_frame(as, top);
            continue;
        }
        const char *text = top->file->lines[top->next++];
        as->statement =
            (statement){.text = text,
                        .file = top->file->index,
                        .line = top->file->only_line != 0 ? top->file->only_line : top->next,
                        .pc = as->now.here.pc,
                        .is_built_in = top->file->is_built_in,
                        .is_repeated = top->is_repeat,
                        .first_reference = (uint32_t)ITEM_COUNT(as->references, wv_asm_reference),
                        .call_file = top->call_file,
                        .call_line = top->call_line,
                        .shown = -1};
        as->reading = top->file->is_built_in ? LWASM : as->source_reading;
        wv_asm_charge(as, strlen(text));
        if (top->call != NULL) {
            as->statement.text = wv_asm_substitute(as, top->call, text);
        }
        return true;
    }
    as->reading = as->source_reading;
    return false;
}

static wv_span folder_of(const char *path) {
    wv_span folder = span_of(path);
    while (!is_empty(folder) && folder.end[-1] != '/' && folder.end[-1] != '\\') {
        folder.end--;
    }
    return folder;
}

static source_file *file_in(assembler *as, wv_span folder, wv_span name) {
    as->scratch.size = 0;
    wv_asm_append(as, &as->scratch, folder);
    if (!is_empty(folder) && folder.end[-1] != '/' && folder.end[-1] != '\\') {
        wv_asm_append(as, &as->scratch, span_of("/"));
    }
    char *added = wv_asm_extend(as, &as->scratch, span_size(name));
    for (const char *at = name.start; at < name.end; at++) {
        *added++ = (char)(*at == '\\' ? '/' : *at);
    }
    wv_asm_charge(as, as->scratch.size);
    return file_at(as, span_of(as->scratch.data));
}

// lwasm looks beside the including file. asm6809 looks in the current folder, which is usually
// that of the main source.
static source_file *find_file(assembler *as, wv_span name) {
    const char *const *read = as->common.file_names.data;
    wv_span beside = folder_of(read[as->statement.file]);
    wv_span top = folder_of(read[0]);
    wv_span folders[] = {beside, top, span_of("")};
    if (*name.start == '/') {
        folders[0] = folders[1] = folders[2];
    } else if (as->reading == LWASM && !spans_equal(beside, top)) {
        wv_asm_doubt(as, "lwasm looks beside this file, and asm6809 beside the main source");
    } else if (as->reading == ASM6809) {
        folders[0] = top;
        folders[1] = beside;
    }
    source_file *first = file_in(as, folders[0], name);
    source_file *file = first;
    for (size_t i = 0; file->failure != NULL && i < as->options->include_path_count; i++) {
        file = file_in(as, span_of(as->options->include_paths[i]), name);
    }
    for (size_t i = 1; file->failure != NULL && i < WV_COUNT_OF(folders); i++) {
        file = file_in(as, folders[i], name);
    }
    if (file->failure != NULL && as->options->read_built_in != NULL) {
        file = file_in(as, span_of(built_in_folder), name);
    }
    if (file->failure != NULL) {
        wv_asm_fail(as, "cannot read '%.*s': %s", SPAN(name), first->failure);
    }
    if (file->is_built_in) {
        wv_asm_only_in(as, NEITHER);
    }
    return file;
}

// A name in quotes or bare. asm6809 takes any string, so a symbol may hold the name.
static source_file *named_file(assembler *as) {
    wv_span name = field_at(as->at, ",");
    const char *close = *as->at == '"' || *as->at == '\'' ? strchr(as->at + 1, *as->at) : NULL;
    bool in_slashes = span_size(name) > 2 && *name.start == '/' && name.end[-1] == '/';
    if (close != NULL) {
        name = (wv_span){as->at + 1, close};
        if (*as->at == '\'') {
            wv_asm_only_in(as, LWASM);
        }
        as->at = close + 1;
    } else if (in_slashes || (as->reading == ASM6809 && wv_asm_is_defined(as, name))) {
        wv_asm_only_in(as, ASM6809);
        value text = wv_asm_expression(as);
        name = text.type == VALUE_STRING ? *text.string : span_of("");
    } else {
        wv_asm_only_in(as, LWASM);
        as->at = name.end;
    }
    if (is_empty(name)) {
        wv_asm_expected(as, "a file name");
    }
    return find_file(as, name);
}

static void include_source(assembler *as, int variant) {
    (void)variant;
    source_file *file = named_file(as);
    wv_asm_end_operand(as);
    push_file(as, file)->outer_section = as->reading == ASM6809 ? as->now.section : NULL;
}

// includebin FILE[,OFFSET[,LENGTH]]. A negative offset counts from the end.
static void include_bytes(assembler *as, int variant) {
    (void)variant;
    const source_file *file = named_file(as);
    int64_t size = (int64_t)file->size;
    int64_t offset = 0;
    if (wv_asm_accept(as, ',')) {
        offset = wv_asm_bounded(as, wv_asm_expression(as), -size, size, "the offset");
        offset += offset < 0 ? size : 0;
    }
    size -= offset;
    if (wv_asm_accept(as, ',')) {
        size = wv_asm_bounded(as, wv_asm_expression(as), 0, size, "the length");
    }
    if (size > 0) {
        memcpy(wv_asm_emit_run(as, (size_t)size), (char *)file->bytes + offset, (size_t)size);
    }
}

// lwasm stops altogether, and asm6809 only leaves the file.
static void end_source(assembler *as, int variant) {
    (void)variant;
    if (has_pragma(as, PRAGMA_MACRO_80C) && as->now.depth > 1) {
        wv_asm_skip_operand(as);
        return;
    }
    if (!ends_statement(*as->at) && !(as->at[0] == '*' && is_space(as->at[1]))) {
        as->now.entry = (uint16_t)wv_asm_fit(as, wv_asm_expression(as), 2);
        as->now.has_entry = true;
    } else {
        wv_asm_skip_operand(as);
    }
    if (as->now.depth > 1 || has_more_sources(as)) {
        wv_asm_doubt(as, "'end' ends the whole source for lwasm, and only this file for asm6809");
        as->statement.digest = 0;
    }
    if (as->reading == LWASM && has_more_sources(as)) {
        wv_asm_warn(as, "'end' ends the whole source, so '%s' is not read",
                    as->options->more_paths[as->now.sources_opened - 1]);
        as->now.sources_opened = as->options->more_path_count + 1;
    }
    for (size_t i = as->reading == ASM6809 ? as->now.depth - 1 : 0; i < as->now.depth; i++) {
        as->frames[i].end = as->frames[i].next;
        as->frames[i].repeats = 0;
    }
    as->now.has_ended = true;
}

const directive wv_asm_source_directives[] = {
    {"include", include_source, 0, EITHER, 0}, {"use incl", include_source, 0, LWASM, 0},
    {"lib", include_source, 0, ASM6809, 0},    {"includebin", include_bytes, 0, EITHER, 0},
    {"incbin", include_bytes, 0, NEITHER, 0},  {"end", end_source, 0, EITHER, 0},
    {".end", end_source, 0, LWASM, 0},         {0},
};
