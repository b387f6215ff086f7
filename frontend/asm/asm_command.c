// wyvern asm
#include "asm/source_file.h"
#include "cli/extensions.h"
#include "cli/files.h"

#include <stdlib.h>

extern const command asm_command;

enum {
    PROGRAM,
    SYMBOLS,
    LISTING,
    OUTPUT_COUNT,
};

typedef struct settings {
    const char *paths[OUTPUT_COUNT];
    wv_asm_format format;
} settings;

static const char *format_value(void *field, const char *text) {
    int choice = find_choice("raw|dragondos|decb", text);
    if (choice < 0) {
        return "raw, dragondos or decb";
    }
    *(wv_asm_format *)field = (wv_asm_format)choice;
    return NULL;
}

static const option output_options[] = {
    {"output", 'o', "FILE", "Write the program", text_value, offsetof(settings, paths[PROGRAM])},
    {"format", 'f', "raw|dragondos|decb", "The program's format; raw by default", format_value,
     offsetof(settings, format)},
    {"symbols", 's', "FILE", "Write the symbols. The profiler finds NAME.map beside NAME.bin",
     text_value, offsetof(settings, paths[SYMBOLS])},
    {"listing", 'l', "FILE",
     "Write a listing with each instruction's cycles; - for standard output", text_value,
     offsetof(settings, paths[LISTING])},
    {0},
};

static bool fill(const output_file *output, const wv_assembly *assembly, wv_asm_format format) {
    void *bytes = NULL;
    size_t size = 0;
    wv_error error;
    if (wv_assembly_write(assembly, format, &bytes, &size, &error) != WV_OK) {
        return report_error(output->path, &error);
    }
    if (size > 0) {
        fwrite(bytes, 1, size, output->stream);
    }
    free(bytes);
    return true;
}

// All of the files, or none.
static bool write_outputs(const wv_assembly *assembly, const settings *chosen) {
    output_file outputs[OUTPUT_COUNT] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < OUTPUT_COUNT; i++) {
        if (chosen->paths[i] == NULL) {
            continue;
        }
        ok = check_extension(chosen->paths[i], NULL) && output_open(&outputs[i], chosen->paths[i]);
        if (ok && i == LISTING) {
            fputs(assembly->listing, outputs[i].stream);
        } else if (ok) {
            ok = fill(&outputs[i], assembly, i == PROGRAM ? chosen->format : WV_ASM_MAP);
        }
    }
    ok = ok && output_commit_all(outputs, OUTPUT_COUNT);
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        output_discard(&outputs[i]);
    }
    return ok;
}

static int run(int argc, char **argv) {
    settings chosen = {0};
    assembler_settings source = {0};
    option_group groups[] = {
        {"Output", output_options, &chosen}, {"Source", assembler_options, &source}, {0}};
    char **operands = parse_arguments(&asm_command, groups, argc, argv);
    const char *path = operands[0];
    if (operands[1] != NULL && source.more_paths.count > 0) {
        usage_error(&asm_command, "give several sources or --also, but not both");
    }
    while (*++operands != NULL) {
        source.more_paths.items[source.more_paths.count++] = *operands;
    }
    const char *const *paths = chosen.paths;
    if (paths[PROGRAM] == NULL && paths[SYMBOLS] == NULL && paths[LISTING] == NULL) {
        usage_error(&asm_command, "say what to write, with -o, --symbols or --listing");
    }
    if (paths[PROGRAM] != NULL && chosen.format != WV_ASM_RAW &&
        has_extension(paths[PROGRAM], ".rom|.ccc")) {
        usage_error(&asm_command, "a cartridge has no header: leave out --format, or name it .bin");
    }
    wv_assembly *assembly = assemble_file(path, &source, paths[LISTING] != NULL);
    if (assembly != NULL && assembly->segment_count == 0 && paths[PROGRAM] != NULL) {
        report_plainly("%s: warning: the source gives no bytes", path);
    }
    bool ok = assembly != NULL && write_outputs(assembly, &chosen);
    wv_assembly_free(assembly);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command asm_command = {
    .name = "asm",
    .operands = "SOURCE...",
    .summary = "Assemble 6809 source",
    .description = "Takes Motorola syntax as lwasm and asm6809 users write it. Several sources "
                   "make one program, in the order given. If there is an "
                   "error, no file is written.",
    .min_operands = 1,
    .max_operands = MAX_REPEATS,
    .run = run,
};
