#include "asm/source_file.h"
#include "cli/files.h"
#include "map/report.h"

#include <stdlib.h>
#include <string.h>

extern const command map_command;

typedef struct map_settings {
    session_options session;
    const char *picture;
    bool json;
} map_settings;

static const option map_options[] = {
    {"picture", 0, "FILE.png|FILE.svg", "Draw the map", text_value,
     offsetof(map_settings, picture)},
    {"json", 0, NULL, "Print JSON, with every region", flag_value, offsetof(map_settings, json)},
    {0},
};

static void note_loaded(const session *run, wv_mapper *mapper) {
    const session_load *load = &run->load;
    for (uint32_t i = 0, offset = 0; i < load->segment_count; i++) {
        const wv_segment *segment = &load->segments[i];
        offset = load->is_cartridge && i > 0 && segment->address == WV_CARTRIDGE_ADDRESS
                     ? offset + WV_ROM_SIZE
                     : offset;
        wv_mapper_note_loaded(mapper, load->is_cartridge ? WV_MEMORY_CARTRIDGE : WV_MEMORY_RAM,
                              load->is_cartridge ? offset + segment->address - WV_CARTRIDGE_ADDRESS
                                                 : segment->address,
                              segment->size);
    }
    if (load->may_have_more && run->options->ram.fill != WV_RAM_RANDOM) {
        wv_mapper_guess_loaded(mapper);
    }
}

// Only a listing has the size of reserved space: the one that gave the symbols, or one made now.
static void note_reserved(const session *run, wv_mapper *mapper) {
    const session_options *options = run->options;
    const char *path = options->symbol_files.count > 0    ? options->symbol_files.items[0]
                       : session_symbol_path(run) != NULL ? session_symbol_path(run)
                                                          : options->file;
    file_contents file;
    if (path == NULL || read_file_quietly(path, WV_MAX_SYMBOL_FILE, &file) != 0) {
        return;
    }
    wv_program_options how = {.format = options->format, .file_name = path_name(path)};
    if (path != options->file) {
        wv_mapper_note_listing(mapper, file.bytes, file.size);
    } else if (wv_program_is_source(file.bytes, file.size, &how)) {
        wv_asm_options assembler = assembler_options_for(&options->assembler);
        assembler.listing = true;
        wv_assembly *assembly = NULL;
        if (wv_assemble(path, &assembler, &assembly) == WV_OK) {
            wv_mapper_note_listing(mapper, assembly->listing, strlen(assembly->listing));
        }
        wv_assembly_free(assembly);
    }
    free(file.bytes);
}

// A run that crashes still gets its map, which may show why.
static bool map(const map_settings *settings, session *run) {
    wv_mapper *mapper;
    check_memory(wv_mapper_create(run->machine, run->symbols, &mapper));
    note_loaded(run, mapper);
    note_reserved(run, mapper);
    bool ok = session_run(run, NULL, NULL);
    wv_memory_map *found;
    check_memory(wv_mapper_report(mapper, &found));
    wv_mapper_destroy(mapper);
    ok &= session_finish(run);
    (settings->json ? print_map_json : print_map)(run, found);
    ok &= settings->picture == NULL || write_map_picture(run, found, settings->picture);
    wv_memory_map_destroy(found);
    return ok;
}

static int run(int argc, char **argv) {
    static map_settings settings;
    option_group groups[] = {{"What to show", map_options, &settings},
                             PROGRAM_OPTION_GROUPS(&settings.session),
                             {"Running", running_options, &settings.session},
                             {0}};
    settings.session.file = parse_arguments(&map_command, groups, argc, argv)[0];
    check_session_options(&map_command, &settings.session);
    session *opened = session_open(&settings.session);
    bool ok =
        opened != NULL && reserve_output(settings.picture, ".png|.svg") && map(&settings, opened);
    session_close(opened);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command map_command = {
    .name = "map",
    .operands = "[FILE]",
    .summary = "Run a program without a window, and show where its memory goes",
    .description =
        "With no FILE, it maps the demo. Memory is free if it was not loaded, reserved or "
        "touched, so play as much of the program as you can.",
    .max_operands = 1,
    .run = run,
};
