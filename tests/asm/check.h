// Assembles sources held in memory, and checks the result.
#ifndef TESTS_ASM_CHECK_H
#define TESTS_ASM_CHECK_H

#include "support/test.h"

#include <wyvern/assemble.h>

typedef struct test_file {
    const char *path, *text;
} test_file;

typedef struct bytes_case {
    const char *source;
    const char *hex; // of every segment in turn; spaces do not count
} bytes_case;

// The first file is the main source, and the list ends with {0}. The caller frees the result.
wv_assembly *assemble_files(const test_file *files, wv_asm_options options);

// The same, for one file called "main.asm".
wv_assembly *assemble_text(const char *source, wv_dialect dialect);

// `label` names the case if it fails. Frees the assembly.
void check_assembly(wv_assembly *assembly, const char *hex, const char *label);

void check_bytes(const char *source, wv_dialect dialect, const char *hex);

// Each case, in this dialect and with none.
void check_cases(const bytes_case *cases, size_t count, wv_dialect dialect);

// There must be exactly one diagnostic, and its message must hold `words`.
void check_diagnostic(const char *source, bool is_error, uint32_t line, const char *words);

#endif
