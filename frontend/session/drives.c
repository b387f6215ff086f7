// The disk and the tape of a run, and starting from one.
#include "cli/extensions.h"
#include "session/parts.h"

#include <wyvern/launch.h>

#include <stdlib.h>
#include <string.h>

bool read_other_media(session *self) {
    const session_options *options = self->options;
    session_parts *parts = self->parts;
    return (options->disk == NULL ||
            (parts->disk = read_media(options->disk, WV_FORMAT_DISK)) != NULL) &&
           (options->tape == NULL ||
            (parts->tape = read_media(options->tape, WV_FORMAT_CASSETTE)) != NULL);
}

bool insert_media(session *self, const wv_media *own) {
    session_parts *parts = self->parts;
    bool own_is_tape = own != NULL && own->kind == WV_MEDIA_TAPE;
    const wv_media *disk = parts->disk != NULL ? parts->disk : own_is_tape ? NULL : own;
    const wv_media *tape = parts->tape != NULL ? parts->tape : own_is_tape ? own : NULL;
    wv_status status = disk != NULL
                           ? wv_disk_drive_create(self->machine, &disk->disk, &parts->devices.drive)
                           : WV_OK;
    if (status == WV_OK && tape != NULL) {
        status = wv_tape_deck_create(self->machine, &tape->tape, &parts->devices.deck);
    }
    return status == WV_OK ||
           report("%s: the drive cannot be attached: %s", self->name, wv_status_text(status));
}

static void wind(void *context, size_t pulse) {
    session *self = context;
    if (self->parts->tape == NULL) {
        wv_tape_deck_wind(self->parts->devices.deck, pulse);
    }
}

static void skip_loading(session *self, const wv_disk_drive *drive) {
    check_memory(wv_skip_loading(self->machine, drive, self->parts->devices.deck));
}

// A program's own loader has no way to say where a tape is damaged. Most hang, or reset the
// machine.
static bool load_rest_of_tape(session *self, const content *file) {
    enum { INTO_THE_NEXT = 4096 }; // pulses: past a leader
    if (self->options->measures_loading) {
        return true;
    }
    skip_loading(self, NULL);
    size_t reached = self->parts->tape == NULL ? wv_tape_deck_pulse(self->parts->devices.deck) : 0;
    const wv_media_file *end = file->media->files + file->media->file_count;
    for (const wv_media_file *passed = file->chosen;
         passed < end && reached > passed->end_pulse + INTO_THE_NEXT; passed++) {
        const char *damage = passed->damage_after[0] != '\0' || passed + 1 == end
                                 ? passed->damage_after
                                 : passed[1].damage;
        if (damage[0] != '\0') {
            return report("%s: after %s: %s; --measure-loading plays it anyway", file->path,
                          passed->name, damage);
        }
    }
    return true;
}

bool go_on_with_tape(session *self, const content *file) {
    enum { TRAILER = 64 }; // pulses
    const wv_media *media = file->media;
    if (media == NULL || media->kind != WV_MEDIA_TAPE) {
        return true;
    }
    wind(self, file->chosen->end_pulse);
    return media->tape.count - file->chosen->end_pulse <= TRAILER || load_rest_of_tape(self, file);
}

bool session_is_loading(const session *self) {
    const wv_tape_deck *deck = self->parts->devices.deck;
    return deck != NULL && !self->options->measures_loading && wv_tape_deck_is_playing(deck);
}

// By the ROM's own labels, as every run ends with this and most have read no symbols.
static bool is_waiting_for_wave(const session *self) {
    uint16_t pc = wv_machine_registers(self->machine).pc;
    if (!self->has_boot_rom || wv_ram_address(self->machine, pc) >= 0) {
        return false;
    }
    const wv_assembly *rom = wv_boot_rom(wv_machine_model(self->machine))->assembly;
    const wv_asm_symbol *routine = NULL;
    for (const wv_asm_symbol *each = rom->symbols; each < rom->symbols + rom->symbol_count;
         each++) {
        if (each->kind == WV_ASM_CODE && each->value <= pc &&
            (routine == NULL || each->value >= routine->value)) {
            routine = each;
        }
    }
    return routine != NULL && strcmp(routine->name, "rom_wait_wave") == 0;
}

bool check_tape(const session *self) {
    const wv_tape_deck *deck = self->parts->devices.deck;
    if (!is_waiting_for_wave(self) || (deck != NULL && wv_tape_deck_is_playing(deck))) {
        return true;
    }
    return report("%s: the program is waiting to read a tape, and %s", self->name,
                  deck == NULL ? "there is none; --tape puts one in" : "it has run out or stopped");
}

// Frees the text.
static void type_line(session *self, char *text) {
    enum { FIELDS_A_KEY = 8 };
    wv_input *keys;
    check_memory(wv_input_create(&keys));
    wv_status status = wv_input_type(keys, 0, text, NULL);
    for (size_t field = 0; status == WV_OK && field < FIELDS_A_KEY * strlen(text); field++) {
        wv_input_apply(keys, field, self->machine);
        wv_run_fields(self->machine, 1);
    }
    wv_input_destroy(keys);
    free(text);
}

// As its user would, under a real BASIC.
static void type_commands(session *self, const content *file) {
    const wv_media_file *chosen = file->chosen;
    bool is_coco = file->media->kind == WV_MEDIA_RSDOS;
    bool is_basic = chosen->kind == WV_FILE_BASIC;
    if (file->media->kind == WV_MEDIA_TAPE) {
        wind(self, chosen > file->media->files ? chosen[-1].end_pulse : 0);
        type_line(self, format_text(is_basic ? "CLOAD\n" : "CLOADM\n"));
        if (is_basic) {
            skip_loading(self, NULL);
            wv_run_fields(self->machine, 25); // BASIC links the lines before it reads a key
            type_line(self, format_text("RUN\n"));
        }
    } else {
        type_line(self, format_text("%s\"%s\"\n",
                                    is_basic  ? "RUN"
                                    : is_coco ? "LOADM"
                                              : "LOAD",
                                    chosen->name));
    }
    if (!self->options->measures_loading) {
        skip_loading(self, self->parts->devices.drive);
    }
}

bool needs_basic(const session *self, const content *file) {
    const session_options *options = self->options;
    return file->media != NULL &&
           (file->chosen->kind == WV_FILE_BASIC ||
            (options->roms.count > 0 && options->entry == NULL &&
             wv_media_starts_itself(file->media, file->chosen) &&
             (file->media->kind == WV_MEDIA_TAPE || options->cartridge != NULL)));
}

// For the end of a message. The caller frees it.
static char *list_code(const wv_media *media) {
    char *names = format_text("%s", "");
    for (size_t i = 0; i < media->file_count; i++) {
        if (media->files[i].kind == WV_FILE_CODE) {
            char *longer =
                format_text("%s, %s%s", names, *names == '\0' ? "and --file chooses from " : "",
                            media->files[i].name);
            free(names);
            names = longer;
        }
    }
    return names;
}

bool start_with_basic(session *self, content *file, bool *passes_over) {
    const session_options *options = self->options;
    bool is_tape = file->media->kind == WV_MEDIA_TAPE;
    bool is_in_drive =
        is_tape ? options->tape == NULL : options->disk == NULL && options->cartridge != NULL;
    if (options->roms.count > 0 && options->entry == NULL && is_in_drive) {
        type_commands(self, file);
        return true;
    }
    wv_error error;
    if (content_follow_loader(file, self->machine, &(wv_loader){.wind = wind, .context = self},
                              &error)) {
        return !is_tape || load_rest_of_tape(self, file);
    }
    *passes_over = is_tape && options->chosen_file == NULL &&
                   wv_media_main_code(file->media) != NULL &&
                   strstr(error.message, " of the tape") == NULL;
    if (*passes_over) {
        return report("%s: %s; the machine code after it is started instead", file->path,
                      error.message);
    }
    char *names = list_code(file->media);
    bool needs_coco3 = strstr(error.message, "needs a CoCo 3") != NULL;
    report("%s: %s%s%s", file->path, error.message, needs_coco3 ? "" : "; --rom runs BASIC", names);
    free(names);
    return false;
}

bool reserve_disk(const session *self) {
    const session_options *options = self->options;
    const char *path = options->save_disk;
    const char *source = options->disk != NULL ? options->disk : options->file;
    if (path == NULL) {
        return true;
    }
    if (self->parts->devices.drive == NULL) {
        return report("%s: there is no disk in the drive to save", path);
    }
    return (is_same_file(path, source) ? reserve_output_over_input
                                       : reserve_output)(path, ".dsk|.jvc|.vdk");
}

bool write_disk(const session *self, output_file *file) {
    const session_options *options = self->options;
    const char *path = options->save_disk;
    const wv_disk_drive *drive = self->parts->devices.drive;
    bool is_source =
        path != NULL && is_same_file(path, options->disk != NULL ? options->disk : options->file);
    if (path == NULL || drive == NULL || (is_source && !wv_disk_drive_is_written(drive))) {
        return true;
    }
    void *bytes;
    size_t size;
    wv_status status =
        wv_disk_write(wv_disk_drive_disk(drive), has_extension(path, ".vdk"), &bytes, &size);
    if (status == WV_ERROR_ARGUMENT) {
        return report("%s: a .vdk has 18 sectors on a track, and this disk does not", path);
    }
    check_memory(status);
    bool ok = (is_source ? output_open_over_input : output_open)(file, path);
    if (ok) {
        fwrite(bytes, 1, size, file->stream);
    }
    free(bytes);
    return ok;
}
