#include "session/parts.h"

#include <wyvern/launch.h>

#include <stdlib.h>
#include <string.h>

// Each in the order of its enum.
#define MODELS    "dragon32|dragon64|coco2"
#define FORMATS   "auto|dragondos|decb|raw|cartridge|srec|hex|cas|asm|disk"
#define RAM_FILLS "pattern|zero|random"
#define ARTIFACTS "off|blue-red|red-blue"

static const char *model_value(void *field, const char *text) {
    int choice = find_choice(MODELS, text);
    *(optional_model *)field = (optional_model){true, (wv_model)choice};
    return choice < 0 ? MODELS : NULL;
}

static const char *format_value(void *field, const char *text) {
    int choice = find_choice(FORMATS, text);
    *(wv_format *)field = (wv_format)choice;
    return choice < 0 ? FORMATS : NULL;
}

// "random" may have a seed after it, as in random:7.
static const char *ram_value(void *field, const char *text) {
    static const char seeded[] = "random:";
    uint64_t seed = 0;
    const char *end = strncmp(text, seeded, strlen(seeded)) == 0
                          ? scan_number(text + strlen(seeded), UINT32_MAX, &seed)
                          : NULL;
    int choice = end != NULL && *end == '\0' ? WV_RAM_RANDOM : find_choice(RAM_FILLS, text);
    *(ram_contents *)field = (ram_contents){(wv_ram_fill)choice, (uint32_t)seed};
    return choice < 0 ? RAM_FILLS "|random:SEED" : NULL;
}

static const char *artifacts_value(void *field, const char *text) {
    int choice = find_choice(ARTIFACTS, text);
    *(optional_artifacts *)field = (optional_artifacts){true, (wv_artifacts)choice};
    return choice < 0 ? ARTIFACTS : NULL;
}

static const char *demo_value(void *field, const char *text) {
    static char names[256];
    bool is_list = strcmp(text, "list") == 0;
    *names = '\0';
    const wv_rom *rom;
    for (size_t i = 0; (rom = wv_rom_at(i)) != NULL; i++) {
        if (rom->is_demo && is_list) {
            printf("%-10s%s\n", rom->name, rom->description);
        } else if (rom->is_demo) {
            size_t used = strlen(names);
            snprintf(names + used, sizeof names - used, "%s%s", used > 0 ? "|" : "", rom->name);
        }
    }
    if (is_list) {
        stop_parsing(EXIT_SUCCESS);
    }
    *(const char **)field = text;
    return wv_demo_find(text) == NULL ? names : NULL;
}

// Reads ADDR:LEN=FILE. Only a number can be checked against the end of memory yet.
static bool parse_dump(const char *text, memory_dump *dump) {
    enum { ADDRESS_SPACE = 0x10000 };
    const char *equals = strchr(text, '='), *colon = NULL;
    for (const char *at = text; equals != NULL && at < equals; at++) {
        colon = *at == ':' ? at : colon;
    }
    uint64_t address, size;
    if (scan_number(text, UINT16_MAX, &address) != colon || colon == NULL) {
        address = 0;
    }
    if (colon == NULL || colon == text ||
        scan_number(colon + 1, ADDRESS_SPACE - address, &size) != equals || equals[1] == '\0' ||
        size == 0) {
        return false;
    }
    *dump = (memory_dump){text, (int)(colon - text), (uint32_t)size, equals + 1};
    return true;
}

static const char *dump_value(void *field, const char *text) {
    dump_list *list = field;
    if (list->count == MAX_REPEATS) {
        return TOO_MANY_REPEATS;
    }
    return parse_dump(text, &list->items[list->count++])
               ? NULL
               : "ADDR:LEN=FILE within 64K, such as 0x400:512=screen.bin";
}

#define FIELD(name) offsetof(session_options, name)

// clang-format off
const option file_options[] = {
    {"format", 0, FORMATS, "The form of FILE, if its content does not tell", format_value,
     FIELD(format)},
    {"file", 0, "NAME", "Which file of a disk or tape to start", text_value, FIELD(chosen_file)},
    {"load", 0, "ADDR", "Where a raw file goes", address_value, FIELD(load)},
    {"entry", 0, "ADDR", "Where the program starts, as an address or a symbol", text_value,
     FIELD(entry)},
    {"symbols", 0, "FILE", "A map, symbol file or listing, in place of the one beside the program; "
     "may be repeated", text_list_value, FIELD(symbol_files)},
    {0},
};

const option machine_options[] = {
    {"machine", 'm', MODELS, "The computer; by default, the one that the program is for",
     model_value, FIELD(model)},
    {"rom", 0, "FILE", "A system ROM in place of the built-in one; give it twice for a ROM in two "
     "files", text_list_value, FIELD(roms)},
    {"cart", 0, "FILE", "A cartridge; beside a FILE, it is plugged in but not started", text_value,
     FIELD(cartridge)},
    {"disk", 0, "FILE", "A disk image for the drive, beside the program", text_value, FIELD(disk)},
    {"tape", 0, "FILE", "A tape image or recording for the deck, beside the program", text_value,
     FIELD(tape)},
    {"measure-loading", 0, NULL, "Count loading from tape as part of the run, rather than skip it",
     flag_value, FIELD(measures_loading)},
    {"demo", 0, "NAME", "A built-in demo; 'list' names them", demo_value, FIELD(demo)},
    {"engine", 0, NULL, "The built-in sprite engine at $C000, for FILE to call", flag_value,
     FIELD(engine)},
    {"sprite-card", 0, NULL, "Plug in the sprite card", flag_value, FIELD(sprite_card)},
    {"ram", 0, RAM_FILLS, "What RAM holds at power-on; a pattern by default, and random:N has "
     "the seed N", ram_value, FIELD(ram)},
    {0},
};

const option running_options[] = {
    {"headless", 0, NULL, "No window, no sound and no speed limit", flag_value, FIELD(headless)},
    {"frames", 0, "N", "Stop after N video fields; 500 by default without a window", count_value,
     FIELD(frames)},
    {"input", 0, "FILE", "Press keys and move joysticks by field number", text_value, FIELD(input)},
    {"type", 0, "TEXT", "Type TEXT once the program has started; \\n is Enter", text_value,
     FIELD(type)},
    {"artifacts", 0, ARTIFACTS, "The colours that an NTSC television makes of fine stripes",
     artifacts_value, FIELD(artifacts)},
    {"dump", 0, "ADDR:LEN=FILE", "At the end, write memory as the CPU sees it; may be repeated",
     dump_value, FIELD(dumps)},
    {"screenshot", 0, "FILE", "At the end, write the picture as an indexed PNG or GIF",
     text_value, FIELD(screenshot)},
    {"video", 0, "FILE", "Record the picture as a GIF", text_value, FIELD(video)},
    {"audio", 0, "FILE", "Record the sound as a WAV file", text_value, FIELD(audio)},
    {"clip-from", 0, "N", "Start those at field N", number_value, FIELD(clip_from)},
    {"save-disk", 0, "FILE", "At the end, write the disk as the run has left it; it may be the disk's "
     "own name", text_value, FIELD(save_disk)},
    {"save-state", 0, "FILE", "At the end, write a snapshot, which run can go on from", text_value,
     FIELD(save_state)},
    {"trace", 0, "FILE", "Write a line for each instruction, with its cycles and beam position",
     text_value, FIELD(trace)},
    {0},
};
// clang-format on

void check_session_options(const command *self, const session_options *options) {
    bool has_file = options->file != NULL;
    if (options->roms.count > 2) {
        usage_error(self, "a system ROM comes in one file or two");
    }
    if ((options->cartridge != NULL) + (options->demo != NULL) + options->engine > 1) {
        usage_error(self, "there is one cartridge port: choose one of --cart, --demo and --engine");
    }
    if (has_file && options->demo != NULL) {
        usage_error(self, "choose either --demo or a FILE");
    }
    if (!has_file && (options->load.given || options->format != WV_FORMAT_UNKNOWN)) {
        usage_error(self, "--load and --format need a FILE");
    }
    if (!has_file && options->chosen_file != NULL) {
        usage_error(self, "--file needs a disk or tape as FILE");
    }
    if (!has_file && options->roms.count == 0 && options->cartridge == NULL &&
        (options->disk != NULL || options->tape != NULL)) {
        usage_error(self, "to run a disk or tape, give it as FILE; --disk and --tape go beside a "
                          "program or --rom");
    }
    uint32_t frames = options->frames > 0 ? options->frames
                      : options->headless ? DEFAULT_FRAMES
                                          : UINT32_MAX;
    if (options->clip_from >= frames) {
        usage_error(self, "--clip-from has to come before the end of --frames");
    }
    if (!has_file && options->entry != NULL && options->roms.count > 0) {
        usage_error(self, "--entry with --rom needs a FILE");
    }
    if (options->format == WV_FORMAT_RAW && !options->load.given) {
        usage_error(self, "--format raw needs --load");
    }
}
