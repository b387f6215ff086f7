// wyvern pack
#include "cli/extensions.h"
#include "session/content.h"
#include "wav/wav_file.h"

#include <wyvern/choice.h>
#include <wyvern/pack.h>

#include <stdlib.h>
#include <string.h>

extern const command pack_command;

#define MODELS "dragon32|dragon64|coco2"

typedef enum output_kind { CAS, WAV, DSK, JVC, VDK, ROM, CCC } output_kind;
#define EXTENSIONS ".cas|.wav|.dsk|.jvc|.vdk|.rom|.ccc"

typedef struct settings {
    const char *output;
    int model; // a wv_model, or -1
    bool engine, loader;
    text_list data;
} settings;

static const char *model_value(void *field, const char *text) {
    *(int *)field = find_choice(MODELS, text);
    return *(int *)field < 0 ? MODELS : NULL;
}

// clang-format off
static const option pack_options[] = {
    {"output", 'o', "OUT", "What to make; its name ends in .cas, .wav, .dsk, .vdk or .rom", text_value,
     offsetof(settings, output)},
    {"machine", 'm', MODELS, "Whose disk system and BASIC; by default a .dsk is the CoCo's, and the rest "
     "the Dragon's", model_value, offsetof(settings, model)},
    {"loader", 0, NULL, "Add a BASIC loader, which loads each program in turn and starts the last",
     flag_value, offsetof(settings, loader)},
    {"data", 0, "FILE", "Add a file as it is, whatever it looks like; may be repeated", text_list_value,
     offsetof(settings, data)},
    {"engine", 0, NULL, "Pack the sprite engine with the game; its source shows this anyway", flag_value,
     offsetof(settings, engine)},
    {0},
};
// clang-format on

// Beside other files, one with no header is data. Alone, it is a mistake that content_open
// explains.
static bool read_input(content *input, const char *path, session_options options, bool is_alone) {
    options.file = path;
    *input = (content){.path = path};
    bool is_basic = has_extension(path, ".bas");
    if (is_basic || !is_alone) {
        if (!read_file(path, WV_MAX_PROGRAM_FILE, &input->file)) {
            return false;
        }
        wv_program_options how = {.format = options.format,
                                  .file_name = path_name(path),
                                  .has_load = options.load.given,
                                  .load = options.load.value};
        wv_format format = wv_program_format(input->file.bytes, input->file.size, &how);
        // Data that starts with a zero starts as a DECB binary does.
        bool is_headerless = format == WV_FORMAT_DECB && !has_extension(path, ".bin") &&
                             wv_program_read(input->file.bytes, input->file.size, &how,
                                             &input->program, NULL) != WV_OK;
        if (is_basic || is_headerless || (format == WV_FORMAT_UNKNOWN && !is_recording(path))) {
            return true;
        }
        content_free(input);
    }
    if (!content_open(input, &options) ||
        !content_choose(input, input->media != NULL ? options.chosen_file : NULL)) {
        return false;
    }
    return input->program != NULL ||
           report("%s: %s", path,
                  input->media != NULL
                      ? "it starts with a BASIC loader; choose its machine code with --file"
                      : "a snapshot cannot be packed");
}

static bool set_entry(content *input, const session_options *options) {
    wv_symbols *symbols;
    check_memory(wv_symbols_create(&symbols));
    content_add_symbols(input, options, symbols, NULL);
    bool ok = add_named_symbol_files(input, options, symbols) &&
              apply_entry_option(options, symbols, input->program);
    wv_symbols_destroy(symbols);
    return ok;
}

static bool write_recording(const char *path, const wv_packed *packed) {
    enum { RATE = 44100, PIECE = RATE / 2 };
    wv_media *media;
    wv_error error;
    if (wv_media_read_tape(packed->bytes, packed->size, &media, &error) != WV_OK) {
        return report_error(path, &error);
    }
    output_file output;
    wav_writer *writer = output_open(&output, path) ? wav_open(&output, RATE) : NULL;
    if (writer != NULL) {
        // Players fade in and cut off early, so half a second of silence goes at each end.
        static const int16_t silence[PIECE];
        int16_t samples[PIECE];
        wv_tape_position position = {0};
        wav_write(writer, silence, PIECE);
        for (size_t count;
             (count = wv_tape_play(&media->tape, RATE, &position, samples, PIECE)) > 0;) {
            wav_write(writer, samples, count);
        }
        wav_write(writer, silence, PIECE);
    }
    bool ok = writer != NULL && wav_close(writer) && output_commit(&output);
    output_discard(&output);
    wv_media_destroy(media);
    return ok;
}

// Finds whether the last program calls a routine that only one machine's ROM has.
static bool needs_one_rom(const content *inputs, size_t count, wv_choice *choice) {
    while (count > 0 && inputs[count - 1].program == NULL) {
        count--;
    }
    return count > 0 &&
           wv_choose_model(inputs[count - 1].program, NULL, NULL, choice, NULL) == WV_OK &&
           strstr(choice->reason, "'s ROM at") != NULL;
}

// `needed` is the only machine that the program runs on, or NULL.
static void print_instructions(const char *path, const wv_pack_options *how,
                               const wv_packed *packed, const wv_choice *needed) {
    bool suits_both =
        how->format == WV_PACK_CARTRIDGE || (how->format == WV_PACK_TAPE && !packed->has_basic);
    bool needs_coco = needed != NULL && needed->model == WV_COCO2;
    bool for_coco = suits_both ? needs_coco : how->for_coco;
    if (needed != NULL && needs_coco != for_coco) {
        report("%s: this is made for a %s, but %s; pack it with --machine %s", path,
               for_coco ? "CoCo" : "Dragon", needed->reason, needs_coco ? "coco2" : "dragon32");
    }
    const char *memory = packed->needs_64k ? " with 64K" : "";
    if (how->format == WV_PACK_CARTRIDGE) {
        puts("It starts by itself: plug it in with the machine switched off, and switch on.");
    } else if (packed->command[0] != '\0') {
        const char *machine = how->format == WV_PACK_RSDOS       ? "a CoCo with Disk BASIC"
                              : how->format == WV_PACK_DRAGONDOS ? "a Dragon with DragonDOS"
                              : suits_both && needed == NULL     ? "a Dragon or CoCo"
                              : for_coco                         ? "a CoCo"
                                                                 : "a Dragon";
        size_t first = strcspn(packed->command, "\n");
        printf("On %s%s, type %.*s%s%s\n", machine, memory, (int)first, packed->command,
               packed->command[first] != '\0' ? " and then " : "",
               packed->command + first + (packed->command[first] != '\0'));
    }
}

static bool pack(const content *inputs, size_t count, const settings *chosen, output_kind kind) {
    wv_pack_file files[WV_MAX_PACK_FILES];
    for (size_t i = 0; i < count; i++) {
        const content *input = &inputs[i];
        const char *name = input->chosen != NULL && input->chosen->name[0] != '\0'
                               ? input->chosen->name
                               : path_name(input->path);
        files[i] = (wv_pack_file){name, input->program, input->file.bytes, input->file.size};
    }
    bool for_coco = chosen->model >= 0 ? chosen->model == WV_COCO2 : kind == DSK || kind == JVC;
    wv_pack_options how = {
        .format = kind <= WAV   ? WV_PACK_TAPE
                  : kind >= ROM ? WV_PACK_CARTRIDGE
                  : for_coco    ? WV_PACK_RSDOS
                                : WV_PACK_DRAGONDOS,
        .as_vdk = kind == VDK,
        .for_coco = for_coco,
        .add_loader = chosen->loader,
    };
    wv_packed packed;
    wv_error error;
    if (wv_pack(files, count, &how, &packed, &error) != WV_OK) {
        return report("%s", error.message);
    }
    bool ok = kind == WAV ? write_recording(chosen->output, &packed)
                          : write_file(chosen->output, packed.bytes, packed.size);
    if (ok) {
        wv_choice choice;
        print_instructions(chosen->output, &how, &packed,
                           needs_one_rom(inputs, count, &choice) ? &choice : NULL);
    }
    free(packed.bytes);
    return ok;
}

static int run(int argc, char **argv) {
    static settings chosen = {.model = -1};
    static session_options options;
    option_group groups[] = {{"Output", pack_options, &chosen}, FILE_OPTION_GROUPS(&options), {0}};
    char **paths = parse_arguments(&pack_command, groups, argc, argv);
    options.file = paths[0];
    options.assembler.carries_engine = true;
    check_session_options(&pack_command, &options);
    int kind = chosen.output != NULL ? find_choice(EXTENSIONS, path_extension(chosen.output)) : -1;
    if (kind < 0) {
        usage_error(
            &pack_command,
            "say what to make, with -o and a name that ends in .cas, .wav, .dsk, .vdk or .rom");
    }
    size_t programs = 0;
    while (paths[programs] != NULL) {
        programs++;
    }
    size_t count = programs + chosen.data.count;
    if (count > WV_MAX_PACK_FILES || (options.entry != NULL && programs > 1)) {
        usage_error(&pack_command, "it takes at most %d files, and with --entry one program",
                    WV_MAX_PACK_FILES);
    }

    content inputs[WV_MAX_PACK_FILES] = {0};
    bool ok = true;
    bool has_source = false;
    for (size_t i = 0; ok && i < count; i++) {
        content *input = &inputs[i];
        input->path = i < programs ? paths[i] : chosen.data.items[i - programs];
        ok = i < programs ? read_input(input, paths[i], options, programs == 1)
                          : read_file(input->path, WV_MAX_PROGRAM_FILE, &input->file);
        ok = ok && (options.entry == NULL || input->program == NULL || set_entry(input, &options));
        has_source |= input->assembly != NULL;
    }
    if (ok && chosen.engine && !has_source) {
        ok = report("%s: a binary calls the engine at $C000, where a real machine has none; pack "
                    "its source",
                    paths[0]);
    }
    ok = ok && pack(inputs, count, &chosen, (output_kind)kind);
    for (size_t i = 0; i < count; i++) {
        content_free(&inputs[i]);
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command pack_command = {
    .name = "pack",
    .operands = "FILE...",
    .summary = "Make a tape, disk or cartridge for a real machine",
    .description =
        "Each FILE is source or a binary of any format, BASIC as text in a .bas file, or "
        "data. game.asm becomes GAME.BIN. It prints what to type on the machine.",
    .min_operands = 1,
    .max_operands = WV_MAX_PACK_FILES,
    .run = run,
};
