#include "asm/check.h"

#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static wv_status read_test_file(void *user, const char *path, void **bytes, size_t *size,
                                wv_error *error) {
    for (const test_file *file = *(const test_file **)user; file->path != NULL; file++) {
        if (strcmp(file->path, path) == 0) {
            *size = strlen(file->text);
            *bytes = malloc(*size + 1);
            memcpy(*bytes, file->text, *size + 1);
            return WV_OK;
        }
    }
    snprintf(error->message, sizeof error->message, "no such file");
    return WV_ERROR_INPUT;
}

wv_assembly *assemble_files(const test_file *files, wv_asm_options options) {
    options.read = read_test_file;
    options.user = (void *)&files;
    wv_assembly *assembly = NULL;
    wv_status status = wv_assemble(files[0].path, &options, &assembly);
    assert_non_null(assembly);
    bool has_error = false;
    for (size_t i = 0; i < assembly->diagnostic_count; i++) {
        has_error |= assembly->diagnostics[i].is_error;
    }
    assert_int_equal(status, has_error ? WV_ERROR_INPUT : WV_OK);
    return assembly;
}

wv_assembly *assemble_text(const char *source, wv_dialect dialect) {
    return assemble_files((test_file[]){{"main.asm", source}, {0}},
                          (wv_asm_options){.dialect = dialect});
}

void check_assembly(wv_assembly *assembly, const char *hex, const char *label) {
    wv_buffer got = {0};
    wv_buffer wanted = {0};
    wv_buffer_print(&got, "=");
    wv_buffer_print(&wanted, "=");
    for (size_t i = 0; i < assembly->diagnostic_count; i++) {
        if (assembly->diagnostics[i].is_error) {
            wv_buffer_print(&got, "%s; ", assembly->diagnostics[i].message);
        }
    }
    for (size_t i = 0; i < assembly->segment_count; i++) {
        for (size_t at = 0; at < assembly->segments[i].size; at++) {
            wv_buffer_print(&got, "%02X", assembly->segments[i].bytes[at]);
        }
    }
    for (; *hex != '\0'; hex++) {
        wv_buffer_append(&wanted, hex, *hex != ' ');
    }
    if (strcmp(got.data, wanted.data) != 0) {
        fail_msg("dialect %d:\n%.2000s\ngave %.200s, not %.200s", assembly->dialect, label,
                 (char *)got.data, (char *)wanted.data);
    }
    free(got.data);
    free(wanted.data);
    wv_assembly_free(assembly);
}

void check_bytes(const char *source, wv_dialect dialect, const char *hex) {
    check_assembly(assemble_text(source, dialect), hex, source);
}

void check_cases(const bytes_case *cases, size_t count, wv_dialect dialect) {
    for (size_t i = 0; i < count; i++) {
        check_bytes(cases[i].source, dialect, cases[i].hex);
        check_bytes(cases[i].source, WV_DIALECT_AUTO, cases[i].hex);
    }
}

void check_diagnostic(const char *source, bool is_error, uint32_t line, const char *words) {
    wv_assembly *assembly = assemble_text(source, WV_DIALECT_AUTO);
    size_t count = assembly->diagnostic_count;
    wv_asm_diagnostic first =
        count > 0 ? assembly->diagnostics[0] : (wv_asm_diagnostic){"", "", 0, false};
    if (count != 1 || first.is_error != is_error || first.line != line ||
        strstr(first.message, words) == NULL) {
        fail_msg("%.2000s\ngave %zu diagnostics, from line %u: %s", source, count,
                 (unsigned)first.line, first.message);
    }
    wv_assembly_free(assembly);
}
