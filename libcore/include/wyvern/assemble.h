// The 6809 assembler. It takes Motorola syntax as lwasm and asm6809 users write it, and reads every
// file through its caller. docs/assembler.md describes the language.
//
//     wv_asm_options options = {.read = read_file};
//     wv_assembly *assembly;
//     if (wv_assemble("game.asm", &options, &assembly) == WV_OK) {
//         ... assembly->segments ...
//     }
//     wv_assembly_free(assembly);
#ifndef WYVERN_ASSEMBLE_H
#define WYVERN_ASSEMBLE_H

#include <wyvern/status.h>

struct tm;

// Whose bytes to give where lwasm and asm6809 differ.
typedef enum wv_dialect {
    WV_DIALECT_AUTO, // the meaning that the source's own tool gives it, in the shortest encoding
    WV_DIALECT_LWASM,
    WV_DIALECT_ASM6809,
} wv_dialect;

// Gives the contents of the file at `path` in memory from malloc, which the assembler frees.
// Returns WV_OK, or else WV_ERROR_MEMORY or any other status with the reason in `error`. A file
// that is included may be asked for at several paths before it is found.
typedef wv_status wv_asm_reader(void *user, const char *path, void **bytes, size_t *size,
                                wv_error *error);

typedef struct wv_asm_options {
    wv_asm_reader *read;
    wv_asm_reader *read_built_in; // asked last, for "<built-in>/NAME"; NULL, or see roms.h
    void *user;
    const char *const *include_paths; // folders, tried after that of the including file
    size_t include_path_count;
    const char *const *defines; // "NAME=EXPRESSION", or "NAME" for 1
    size_t define_count;
    const char *pragmas; // as after the `pragma` directive, or NULL
    wv_dialect dialect;
    bool listing;                  // whether to make wv_assembly.listing
    const char *const *more_paths; // further sources, assembled after the first as one program
    size_t more_path_count;
    bool references;                            // whether to make wv_assembly.references
    const struct tm *(*local_time)(void *user); // for `dts` and `dtb`, which are errors without it
} wv_asm_options;

// A run of bytes and the address that it loads at.
typedef struct wv_asm_segment {
    const uint8_t *bytes;
    uint32_t size; // from 1 to 65536 - address
    uint16_t address;
} wv_asm_segment;

typedef struct wv_asm_diagnostic {
    const char *file;
    const char *message; // printable ASCII
    uint32_t line;       // 0 if no line is to blame
    bool is_error;       // otherwise a warning
} wv_asm_diagnostic;

typedef enum wv_asm_symbol_kind {
    WV_ASM_CODE,     // a label, where the next thing assembled is an instruction
    WV_ASM_DATA,     // any other label
    WV_ASM_LOCAL,    // a local label, or one made by a macro's expansion for itself
    WV_ASM_CONSTANT, // from equ or set, or a struct's field
} wv_asm_symbol_kind;

typedef struct wv_asm_symbol {
    const char *name; // local labels may share one
    int32_t value;
    wv_asm_symbol_kind kind;
    uint32_t next_line; // how many of wv_assembly.lines come before its definition
} wv_asm_symbol;

// A source line that gave bytes. Within a macro, it is the body's line with its arguments filled
// in.
typedef struct wv_asm_line {
    const char *text;
    uint32_t file; // an index into wv_assembly.files
    uint32_t line;
    uint32_t size;
    uint16_t address; // where the bytes run, which `put` can set apart from where they load
    bool is_instruction;
    bool has_dp; // whether a direct page was assumed here
    uint8_t dp;
    const uint8_t *bytes; // `size` of them
    bool is_repeated;     // it is inside `rept`
    // If it comes from a macro, where the outermost one was used. Otherwise `call_line` is 0.
    uint32_t call_file, call_line;
} wv_asm_line;

#define WV_ASM_NONE UINT32_MAX

// A use of a symbol's value, or of an address that has no name.
typedef struct wv_asm_reference {
    uint32_t symbol; // an index into wv_assembly.symbols; WV_ASM_NONE for `*`, `1b`, `<` or `?RTS`
    int32_t value;
    uint32_t file, line;
    uint32_t line_index; // into wv_assembly.lines; WV_ASM_NONE if the line gave no bytes
    bool is_target;      // it is the whole operand of a branch, or of a JMP or JSR straight to it
} wv_asm_reference;

// Every array is in source order. If assembly failed, there are only `diagnostics` and `files`.
typedef struct wv_assembly {
    const wv_asm_segment *segments; // where they overlap, the later one counts
    size_t segment_count;
    bool has_entry; // whether `end` named one
    uint16_t entry; // if not, the address of the first byte
    const wv_asm_diagnostic *diagnostics;
    size_t diagnostic_count;
    const wv_asm_symbol *symbols; // without numbered labels, which have no name
    size_t symbol_count;
    const wv_asm_line *lines;
    size_t line_count;
    const char *const *files; // each path that was read, the main source first
    size_t file_count;
    const char *listing; // with each instruction's cycles; NULL unless asked for
    wv_dialect dialect;  // as in the options
    // In the lwasm dialect alone: every byte given or reserved, whatever its address.
    const uint8_t *stream;
    size_t stream_size;
    const wv_asm_reference *references; // none unless asked for
    size_t reference_count;
} wv_assembly;

// Assembles the source at `path`. Returns WV_ERROR_INPUT if any diagnostic is an error. Sets
// `*assembly` in every case, to NULL after WV_ERROR_MEMORY; the caller frees it.
WV_API wv_status wv_assemble(const char *path, const wv_asm_options *options,
                             wv_assembly **assembly);

// Accepts NULL.
WV_API void wv_assembly_free(wv_assembly *assembly);

// The files that can be made from an assembly. In a dialect, they are laid out as that tool does
// it: lwasm's raw file is `stream`.
typedef enum wv_asm_format {
    WV_ASM_RAW,       // from the lowest address to the highest, with zeros in the gaps
    WV_ASM_DRAGONDOS, // the same, after a header with the load and entry addresses
    WV_ASM_DECB,      // each segment after its own header, then the entry address
    WV_ASM_MAP,       // text: a line for each symbol, such as "draw equ $C033 ; code"
} wv_asm_format;

// Makes the contents of a file, in memory that the caller frees with free(). Returns
// WV_ERROR_INPUT if the format cannot hold the program.
WV_API wv_status wv_assembly_write(const wv_assembly *assembly, wv_asm_format format, void **bytes,
                                   size_t *size, wv_error *error);

#endif
