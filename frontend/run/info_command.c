#include "run/media_info.h"
#include "session/devices.h"

#include <wyvern/snapshot.h>

#include <inttypes.h>
#include <stdlib.h>

extern const command info_command;

static void print_field(const char *title, const char *text) {
    printf("%-10s", title);
    print_safely(stdout, text);
    putchar('\n');
}

static void print_address(const char *title, uint16_t address, const wv_symbols *symbols) {
    printf("%-10s$%04X", title, address);
    const wv_symbol *symbol = wv_symbols_at(symbols, address);
    if (symbol != NULL && symbol->kind <= WV_SYMBOL_UNKNOWN) {
        fputs(" (", stdout);
        print_safely(stdout, symbol->name);
        putchar(')');
    }
}

static void print_program(const wv_program *program, const wv_symbols *symbols) {
    bool is_cartridge = wv_program_is_cartridge(program);
    if (*program->name != '\0') {
        print_field("Name", program->name);
    }
    uint32_t highest_end = 0;
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *segment = &program->segments[i];
        uint32_t end = segment->address + segment->size;
        printf("%-10s$%04X-$%04" PRIX32 ", %" PRIu32 " byte%s\n", "Segment", segment->address,
               end - 1, segment->size, segment->size == 1 ? "" : "s");
        highest_end = segment->address < 0xFF00 && end > highest_end ? end : highest_end;
    }
    print_address("Entry", program->entry, symbols);
    puts(program->entry_is_guessed ? ", the first address, as the file names no entry" : "");
    if (!is_cartridge && highest_end > wv_model_describe(WV_DRAGON32)->ram_size) {
        print_field("Needs", "64K of RAM: --machine dragon64 or coco2");
    }
}

static bool print_snapshot(const content *saved, const wv_symbols *symbols) {
    const file_contents *file = &saved->file;
    wv_machine *machine;
    devices attached = {0};
    check_memory(wv_machine_create(WV_DRAGON32, &machine));
    devices_attach(&attached, machine, file->bytes, file->size);
    wv_error error;
    bool ok = wv_snapshot_restore(machine, file->bytes, file->size, &error) == WV_OK ||
              report_error(saved->path, &error);
    if (ok) {
        print_field("Format", "snapshot");
        printf("%-10s%s%s%s%s\n", "Machine", wv_model_describe(wv_machine_model(machine))->name,
               attached.card != NULL ? ", with the sprite card" : "",
               attached.drive != NULL ? ", with a disk" : "",
               attached.deck != NULL ? ", with a tape" : "");
        printf("%-10s%" PRIu64 "\n", "Field", wv_machine_beam(machine).field);
        print_address("PC", wv_machine_registers(machine).pc, symbols);
        putchar('\n');
    }
    devices_destroy(&attached);
    wv_machine_destroy(machine);
    return ok;
}

static void print_symbol_counts(const wv_symbols *symbols) {
    static const char *const kinds[] = {
        [WV_SYMBOL_LABEL] = "labels",
        [WV_SYMBOL_UNKNOWN] = "labels or constants",
        [WV_SYMBOL_LOCAL] = "local labels",
        [WV_SYMBOL_CONSTANT] = "constants",
    };
    size_t counts[WV_SYMBOL_CONSTANT + 1] = {0};
    for (size_t i = 0; i < wv_symbols_count(symbols); i++) {
        counts[wv_symbols_get(symbols, i)->kind]++;
    }
    printf("%-10s%zu", "Symbols", wv_symbols_count(symbols));
    const char *separator = ": ";
    for (wv_symbol_kind kind = WV_SYMBOL_LABEL; kind <= WV_SYMBOL_CONSTANT; kind++) {
        if (counts[kind] > 0) {
            printf("%s%s %zu", separator, kinds[kind], counts[kind]);
            separator = ", ";
        }
    }
    putchar('\n');
}

static void print_labels(const wv_symbols *symbols) {
    for (uint32_t address = 0; address <= UINT16_MAX; address++) {
        for (const wv_symbol *symbol = wv_symbols_at(symbols, (uint16_t)address); symbol != NULL;
             symbol = wv_symbols_next(symbols, symbol)) {
            if (symbol->kind <= WV_SYMBOL_UNKNOWN) {
                printf("%-10s$%04X ", symbol->is_data ? "Data" : "Label", symbol->value);
                print_safely(stdout, symbol->name);
                putchar('\n');
            }
        }
    }
}

static bool print_content(const content *file, const session_options *options,
                          const wv_symbols *symbols) {
    if (file->program == NULL) {
        return print_snapshot(file, symbols);
    }
    wv_program program = *file->program;
    if (!apply_entry_option(options, symbols, &program)) {
        return false;
    }
    if (file->media == NULL) {
        bool is_for_port =
            wv_program_is_cartridge(&program) && program.format != WV_FORMAT_CARTRIDGE;
        printf("%-10s%s%s\n", "Format", wv_format_text(program.format),
               is_for_port ? ", for a cartridge" : "");
    }
    print_program(&program, symbols);
    return true;
}

static bool describe(const content *file, const session_options *options, bool with_labels) {
    wv_symbols *symbols;
    check_memory(wv_symbols_create(&symbols));
    char *found;
    content_add_symbols(file, options, symbols, &found);
    bool ok =
        add_named_symbol_files(file, options, symbols) && print_content(file, options, symbols);
    if (ok) {
        print_symbol_counts(symbols);
        if (found != NULL) {
            print_field("From", found);
        }
        if (with_labels) {
            print_labels(symbols);
        }
    }
    free(found);
    wv_symbols_destroy(symbols);
    return ok;
}

static int run(int argc, char **argv) {
    static const option own_options[] = {
        {"labels", 0, NULL, "List the global labels too, by address", flag_value, 0},
        {0},
    };
    session_options options = {0};
    bool with_labels = false;
    option_group groups[] = {
        FILE_OPTION_GROUPS(&options), {"Output", own_options, &with_labels}, {0}};
    options.file = parse_arguments(&info_command, groups, argc, argv)[0];
    check_session_options(&info_command, &options);

    content file;
    bool ok = content_open(&file, &options);
    if (ok && file.media != NULL) {
        ok = print_directory(file.path, file.media) && print_choice(&file, options.chosen_file) &&
             (file.program == NULL || describe(&file, &options, with_labels));
    } else {
        ok = ok && content_choose(&file, options.chosen_file) &&
             describe(&file, &options, with_labels);
    }
    content_free(&file);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command info_command = {
    .name = "info",
    .operands = "FILE",
    .summary = "Show a program's format, addresses and symbols, or a disk's files",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
