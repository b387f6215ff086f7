// The public entry: chooses how to read the source, and runs passes until its values settle.
#include "asm/assembler.h"

#include <stdlib.h>

enum {
    FINISHED = 0 // or else an `escape`
};

typedef void step(assembler *as);

// Runs a step, and tells how it ended.
static int guarded(assembler *as, step *run) {
    switch (setjmp(as->escape)) {
    case FINISHED:
        run(as);
        return FINISHED;
    case ESCAPE_STATEMENT:
        return ESCAPE_STATEMENT;
    case ESCAPE_READING:
        return ESCAPE_READING;
    case ESCAPE_FATAL:
        return ESCAPE_FATAL;
    default:
        return ESCAPE_MEMORY;
    }
}

static void empty_buffer(wv_buffer *buffer) {
    buffer->size = 0;
}

static void free_buffer(wv_buffer *buffer) {
    free(buffer->data);
}

// Between passes, the buffers keep their memory.
static void forget_pass(assembler *as, void (*forget)(wv_buffer *)) {
    wv_buffer *const buffers[] = {
        &as->defined,      &as->early,       &as->deferred, &as->scope_parents,
        &as->conditionals, &as->phases,      &as->fields,   &as->bytes,
        &as->runs,         &as->lines,       &as->rows,     &as->sections,
        &as->diagnostics,  &as->scratch,     &as->listing,  &as->public_symbols,
        &as->arguments,    &as->line_starts,
    };
    for (size_t i = 0; i < WV_COUNT_OF(buffers); i++) {
        forget(buffers[i]);
    }
    wv_names_clear(&as->macros);
    wv_names_clear(&as->structs);
    wv_asm_free_arena(&as->pass_memory);
    as->now = (pass_state){0};
    as->statement = (statement){0};
    as->expression_depth = as->parentheses = 0;
    as->in_condition = false;
}

static void forget_reading(assembler *as) {
    wv_names_clear(&as->symbols);
    wv_names_clear(&as->section_names);
    wv_asm_free_arena(&as->symbol_memory);
    as->pass = 0;
    as->lines_read = 0;
    memset(as->has_syntax_of, false, sizeof as->has_syntax_of);
}

static void start_pass(assembler *as) {
    const wv_asm_options *options = as->options;
    forget_pass(as, empty_buffer);
    as->pass++;
    wv_asm_open_source(as, as->path);
    wv_asm_start_sections(as);
    wv_asm_new_scope(as, 0);
    as->now.pragmas = options->dialect == WV_DIALECT_LWASM ? PRAGMA_FORWARD_IS_LONG : 0;
    if (options->pragmas != NULL) {
        wv_asm_only_in(as, LWASM);
        as->at = as->statement.text = options->pragmas;
        wv_asm_set_pragmas(as, true);
        if (*as->at != '\0') {
            wv_asm_expected(as, "a comma");
        }
    }
    for (size_t i = 0; i < options->define_count; i++) {
        wv_asm_predefine(as, options->defines[i]);
    }
}

static void run_lines(assembler *as) {
    while (wv_asm_next_line(as)) {
        wv_asm_run_statement(as);
        wv_asm_finish_statement(as);
    }
}

static void report_unsettled(assembler *as) {
    const symbol *moving = as->now.unsettled_symbol;
    if (moving == NULL) {
        wv_asm_fatal(as, "the addresses have not settled after %u passes", (unsigned)as->pass);
    }
    as->statement = (statement){.file = moving->file, .line = moving->line};
    wv_asm_fatal(as, "the value of '%.*s' has not settled after %u passes", SPAN(moving->name.text),
                 (unsigned)as->pass);
}

static void report_valueless(assembler *as) {
    const symbol *culprit = as->now.valueless;
    as->statement = as->now.valueless_use;
    wv_asm_error(
        as,
        "'%.*s' has no value: its definition at %s:%lu is circular, or needs an undefined symbol",
        SPAN(culprit->name.text), ITEMS(as->file_names, const char *)[culprit->file],
        (unsigned long)culprit->line);
}

static void finish_pass(assembler *as) {
    pass_state *now = &as->now;
    wv_asm_check_conditionals(as);
    if (now->open_struct != NULL) {
        as->statement = now->struct_start;
        wv_asm_error(as, "this struct has no 'endstruct'");
    }
    if (now->errors == 0 && now->valueless != NULL) {
        report_valueless(as);
    }
    wv_asm_revisit_equates(as);
    wv_asm_finish_sections(as);
    wv_asm_check_early_uses(as);
    as->statement = (statement){0};
    as->lines_read += now->statements + now->text_size / (MAX_TEXT / MAX_LINES);
    if (now->unsettled && (as->pass == MAX_PASSES || as->lines_read > MAX_LINES_IN_ALL_PASSES)) {
        report_unsettled(as);
    }
    if (!now->unsettled && now->errors >= MAX_DIAGNOSTICS) {
        wv_asm_fatal(as, "stopped after %d errors", MAX_DIAGNOSTICS);
    }
}

static int run_pass(assembler *as) {
    int outcome = guarded(as, start_pass);
    if (outcome != FINISHED) {
        return outcome == ESCAPE_STATEMENT ? ESCAPE_FATAL : outcome;
    }
    while ((outcome = guarded(as, run_lines)) == ESCAPE_STATEMENT) {
        outcome = guarded(as, wv_asm_finish_statement);
        if (outcome != FINISHED) {
            return outcome;
        }
    }
    return outcome == FINISHED ? guarded(as, finish_pass) : outcome;
}

static int read_as(assembler *as, tool reading, bool on_trial) {
    forget_reading(as);
    as->has_syntax_of[as->options->dialect] = true;
    as->reading = as->source_reading = reading;
    as->on_trial = on_trial;
    int outcome = FINISHED;
    do {
        outcome = run_pass(as);
    } while (outcome == FINISHED && as->now.unsettled);
    return outcome;
}

static bool is_conclusive(const assembler *as, int outcome) {
    return outcome == ESCAPE_MEMORY || outcome == ESCAPE_FATAL ||
           (outcome == FINISHED && as->now.errors == 0);
}

// For a source that did not assemble as either tool's alone: the reading with fewer errors.
static int read_leniently(assembler *as, bool has_lwasm_syntax, bool has_asm6809_syntax) {
    as->is_mixed = has_asm6809_syntax;
    int outcome = read_as(as, LWASM, false);
    if (is_conclusive(as, outcome) || (has_lwasm_syntax && !has_asm6809_syntax)) {
        return outcome;
    }
    size_t to_beat = as->now.errors + (has_asm6809_syntax && !has_lwasm_syntax);
    outcome = read_as(as, ASM6809, false);
    bool is_better = outcome == FINISHED && as->now.errors < to_beat;
    return is_better || outcome == ESCAPE_MEMORY ? outcome : read_as(as, LWASM, false);
}

// A source is lwasm's or asm6809's if it assembles as that tool's, with nothing of the other's.
static int read_either_way(assembler *as) {
    int as_lwasm = read_as(as, LWASM, true);
    if (as_lwasm == ESCAPE_MEMORY || (is_conclusive(as, as_lwasm) && !as->has_hint)) {
        return as_lwasm;
    }
    int as_asm6809 = read_as(as, ASM6809, true);
    if (is_conclusive(as, as_asm6809) && (as_asm6809 != ESCAPE_FATAL || as_lwasm != FINISHED)) {
        return as_asm6809;
    }
    return read_leniently(as, as_asm6809 == ESCAPE_READING, as_lwasm == ESCAPE_READING);
}

static void publish_program(assembler *as) {
    wv_asm_publish_segments(as);
    wv_asm_publish_symbols(as);
    as->result.lines = as->lines.data;
    as->result.line_count = ITEM_COUNT(as->lines, wv_asm_line);
    for (size_t i = 0; i < as->result.line_count; i++) {
        size_t start = ITEMS(as->line_starts, size_t)[i];
        ITEMS(as->lines, wv_asm_line)[i].bytes = ITEMS(as->bytes, uint8_t) + start;
    }
    if (as->options->listing) {
        wv_asm_write_listing(as);
    }
}

wv_status wv_assemble(const char *path, const wv_asm_options *options, wv_assembly **assembly) {
    *assembly = NULL;
    assembler *as = calloc(1, sizeof *as);
    if (as == NULL) {
        return WV_ERROR_MEMORY;
    }
    as->path = path;
    as->options = options;
    int outcome = guarded(as, wv_asm_index_operations);
    if (outcome == FINISHED) {
        outcome = options->dialect == WV_DIALECT_AUTO ? read_either_way(as)
                                                      : read_as(as, (tool)options->dialect, false);
    }
    if (outcome == FINISHED && as->now.errors == 0) {
        outcome = guarded(as, publish_program);
    }
    if (outcome == ESCAPE_MEMORY) {
        wv_assembly_free(&as->result);
        return WV_ERROR_MEMORY;
    }
    as->result.dialect = options->dialect;
    as->result.diagnostics = as->diagnostics.data;
    as->result.diagnostic_count = ITEM_COUNT(as->diagnostics, wv_asm_diagnostic);
    as->result.files = as->file_names.data;
    as->result.file_count = ITEM_COUNT(as->file_names, const char *);
    *assembly = &as->result;
    return as->now.errors == 0 ? WV_OK : WV_ERROR_INPUT;
}

void wv_assembly_free(wv_assembly *assembly) {
    assembler *as = (assembler *)assembly;
    if (as == NULL) {
        return;
    }
    for (size_t i = 0; i < ITEM_COUNT(as->files, source_file *); i++) {
        free(ITEMS(as->files, source_file *)[i]->bytes);
    }
    free(as->files.data);
    free(as->file_names.data);
    forget_pass(as, free_buffer);
    forget_reading(as);
    wv_names_clear(&as->operations);
    wv_names_clear(&as->paths);
    wv_asm_free_arena(&as->lasting);
    free(as);
}
