// The public entry.
#include "asm/assembler.h"

#include <stdlib.h>

static void publish_program(assembler *as) {
    wv_asm_publish_segments(as);
    wv_asm_publish_symbols(as);
    wv_asm_publish_references(as);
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
    assembler *as = wv_asm_new_assembler(path, options);
    if (as == NULL) {
        return WV_ERROR_MEMORY;
    }
    escape outcome = wv_asm_guarded(as, wv_asm_index_operations);
    if (outcome == FINISHED) {
        outcome = options->dialect == WV_DIALECT_AUTO
                      ? wv_asm_choose_reading(&as)
                      : wv_asm_read_as(as, (tool)options->dialect, false);
    }
    if (outcome == FINISHED && as->now.errors == 0) {
        outcome = wv_asm_guarded(as, publish_program);
    }
    if (outcome == ESCAPE_MEMORY) {
        wv_assembly_free(&as->result);
        return WV_ERROR_MEMORY;
    }
    as->result.dialect = options->dialect;
    as->result.diagnostics = as->diagnostics.data;
    as->result.diagnostic_count = ITEM_COUNT(as->diagnostics, wv_asm_diagnostic);
    as->result.files = as->common.file_names.data;
    as->result.file_count = ITEM_COUNT(as->common.file_names, const char *);
    *assembly = &as->result;
    return as->now.errors == 0 ? WV_OK : WV_ERROR_INPUT;
}

void wv_assembly_free(wv_assembly *assembly) {
    assembler *as = (assembler *)assembly;
    if (as == NULL) {
        return;
    }
    for (size_t i = 0; i < ITEM_COUNT(as->common.files, source_file *); i++) {
        free(ITEMS(as->common.files, source_file *)[i]->bytes);
    }
    free(as->common.files.data);
    free(as->common.file_names.data);
    wv_names_clear(&as->common.operations);
    wv_names_clear(&as->common.paths);
    wv_asm_free_arena(&as->common.lasting);
    wv_asm_free_reading(as);
}
