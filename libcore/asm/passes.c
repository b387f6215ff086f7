// Runs passes over the source until its values settle.
#include "asm/assembler.h"

#include <stdlib.h>

// Runs a step, and tells how it ended.
escape wv_asm_guarded(assembler *as, void (*run)(assembler *as)) {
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
        &as->arguments,    &as->line_starts, &as->meanings, &as->references,
        &as->referents,
    };
    for (size_t i = 0; i < WV_COUNT_OF(buffers); i++) {
        forget(buffers[i]);
    }
    wv_names_clear(&as->macros);
    wv_names_clear(&as->structs);
    wv_names_clear(&as->strings);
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
    as->dp = (direct_page_use){0};
    memset(as->has_syntax_of, false, sizeof as->has_syntax_of);
}

static void start_pass(assembler *as) {
    const wv_asm_options *options = as->options;
    forget_pass(as, empty_buffer);
    as->pass++;
    wv_asm_open_next_source(as);
    wv_asm_start_sections(as);
    wv_asm_new_scope(as, 0);
    wv_asm_start_pragmas(as);
    memset(as->dp.pushed, 0, sizeof as->dp.pushed);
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
        SPAN(culprit->name.text), ITEMS(as->common.file_names, const char *)[culprit->file],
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

static escape run_pass(assembler *as) {
    escape outcome = wv_asm_guarded(as, start_pass);
    if (outcome != FINISHED) {
        return outcome == ESCAPE_STATEMENT ? ESCAPE_FATAL : outcome;
    }
    while ((outcome = wv_asm_guarded(as, run_lines)) == ESCAPE_STATEMENT) {
        outcome = wv_asm_guarded(as, wv_asm_finish_statement);
        if (outcome != FINISHED) {
            return outcome;
        }
    }
    return outcome == FINISHED ? wv_asm_guarded(as, finish_pass) : outcome;
}

escape wv_asm_read_as(assembler *as, tool reading, bool on_trial) {
    forget_reading(as);
    as->has_syntax_of[as->options->dialect] = true;
    as->reading = as->source_reading = reading;
    as->on_trial = on_trial;
    escape outcome = FINISHED;
    do {
        outcome = run_pass(as);
    } while (outcome == FINISHED && as->now.unsettled);
    return outcome;
}

void wv_asm_free_reading(assembler *as) {
    forget_pass(as, free_buffer);
    forget_reading(as);
    free(as);
}
