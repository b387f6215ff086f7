// From options to a machine that is about to run the program.
#include "session/content.h"
#include "session/parts.h"

#include <wyvern/debugger.h>
#include <wyvern/launch.h>
#include <wyvern/snapshot.h>

#include <stdlib.h>
#include <string.h>

enum {
    // When --type begins: a program has to reach its keyboard loop, and BASIC to start.
    TYPING_FIELD = 10,
    TYPING_FIELD_FROM_RESET = 150,
};

// What goes into the cartridge port.
typedef struct cartridge {
    const char *name;
    file_contents image; // borrowed; empty if there is none
    bool is_own_disk_rom;
} cartridge;

static bool is_disk_rom(const cartridge *plugged) {
    return plugged->image.size >= 2 && memcmp(plugged->image.bytes, "DK", 2) == 0;
}

static void plug(session *self, const cartridge *plugged, bool autostart) {
    wv_machine_set_cartridge(self->machine, plugged->image.bytes, plugged->image.size, autostart);
}

static void attach_card(session *self) {
    if (self->parts->devices.card == NULL) {
        check_memory(wv_sprite_card_create(self->machine, &self->parts->devices.card));
    }
}

static void add_built_in_rom(session *self, const wv_rom *rom) {
    add_symbol_source(self, (symbol_source){.built_in = rom});
    if (rom->needs_sprite_card) {
        attach_card(self);
    }
}

static void notice_boot_rom(session *self) {
    const wv_rom *rom = wv_boot_rom(wv_machine_model(self->machine));
    self->has_boot_rom = is_mapped_in(self->machine, rom);
    if (self->has_boot_rom) {
        wv_guard_boot_rom(self->machine);
        add_symbol_source(self, (symbol_source){.built_in = rom});
    }
}

static bool restore_snapshot(session *self, const content *saved) {
    const session_options *options = self->options;
    if (options->roms.count > 0 || options->cartridge != NULL || options->engine ||
        options->entry != NULL || options->load.given || options->disk != NULL ||
        options->tape != NULL) {
        return report(
            "%s: a snapshot has its own ROMs, drives and addresses; leave out --rom, --cart, "
            "--engine, --disk, --tape, --load and --entry",
            saved->path);
    }
    devices_attach(&self->parts->devices, self->machine, saved->file.bytes, saved->file.size);
    wv_error error;
    if (wv_snapshot_restore(self->machine, saved->file.bytes, saved->file.size, &error) != WV_OK) {
        return report_error(saved->path, &error);
    }
    const wv_rom *rom;
    for (size_t i = 0; (rom = wv_rom_at(i)) != NULL; i++) {
        if (rom->address == WV_CARTRIDGE_ADDRESS && is_mapped_in(self->machine, rom)) {
            add_symbol_source(self, (symbol_source){.built_in = rom});
        }
    }
    return true;
}

static bool launch_as_it_is(session *self, const wv_program *program, const char *name) {
    wv_error error;
    wv_status status = self->options->roms.count > 0
                           ? wv_launch_on_own_rom(self->machine, program, &error)
                           : wv_launch_program(self->machine, program, &error);
    return status == WV_OK || report_error(name, &error);
}

static bool launch(session *self, wv_program program, const char *name) {
    return apply_entry(self, &program) && launch_as_it_is(self, &program, name);
}

// A program that only returns leaves either kind of ROM at its prompt.
static bool boot(session *self) {
    enum { TAPE_BUFFER = 0x01DA, RTS_OPCODE = 0x39 };
    wv_segment code = {TAPE_BUFFER, 1, &(const uint8_t){RTS_OPCODE}};
    bool ok = launch_as_it_is(self, &(wv_program){WV_FORMAT_RAW, &code, 1, TAPE_BUFFER, false, ""},
                              self->name);
    wv_run_fields(self->machine, ok);
    return ok;
}

// Under the boot ROM, a call into the empty port stops as a call into a gap in the ROM does.
static void fill_empty_port(session *self) {
    uint8_t lock_ups[WV_ROM_SIZE];
    memset(lock_ups, LOCK_UP_OPCODE, sizeof lock_ups);
    wv_machine_set_cartridge(self->machine, lock_ups, sizeof lock_ups, false);
}

static void note_load(session_load *load, const content *file) {
    const wv_program *program = file->program;
    load->may_have_more = file->path != NULL && (program == NULL || file->media != NULL);
    if (program != NULL) {
        load->is_cartridge = wv_program_is_cartridge(program);
        load->segment_count = program->segment_count;
        load->segments = allocated(calloc(program->segment_count + 1, sizeof *load->segments));
        for (size_t i = 0; i < program->segment_count; i++) {
            load->segments[i] =
                (wv_segment){program->segments[i].address, program->segments[i].size, NULL};
        }
    }
}

// Which machine code a loader starts, and so which symbols are wanted, shows only once it has run.
static bool start_loader(session *self, content *file) {
    bool has_symbols = file->program != NULL;
    bool passes_over = false;
    if (!start_with_basic(self, file, &passes_over) && !passes_over) {
        return false;
    }
    const wv_media_file *code = wv_media_main_code(file->media);
    if (file->program == NULL && code != NULL && !content_take(file, code) && passes_over) {
        return false;
    }
    if (!has_symbols) {
        add_symbol_source(self, (symbol_source){.file = file});
    }
    if (passes_over) {
        return file->program != NULL && launch(self, *file->program, file->path) &&
               go_on_with_tape(self, file);
    }
    wv_registers registers = wv_machine_registers(self->machine);
    wv_program entry = {.entry = registers.pc};
    if (!apply_entry(self, &entry)) {
        return false;
    }
    if (entry.entry != registers.pc) {
        registers.pc = entry.entry;
        wv_machine_set_registers(self->machine, &registers);
    }
    return true;
}

static bool start_program(session *self, content *file, const cartridge *plugged) {
    if (file->program != NULL && wv_program_is_cartridge(file->program)) {
        return plugged->image.size == 0 ? launch(self, *file->program, file->path)
                                        : report("%s: this is a cartridge, and %s is in the port",
                                                 file->path, plugged->name);
    }
    // A disk ROM starts up with the system ROM that it was made for. Otherwise it goes in
    // afterwards.
    bool has_own_rom = self->options->roms.count > 0;
    bool waits = is_disk_rom(plugged) && has_own_rom == plugged->is_own_disk_rom;
    if (plugged->image.size == 0 && !has_own_rom) {
        fill_empty_port(self);
    } else if (!waits) {
        plug(self, plugged, false);
    }
    bool is_basic = file->program == NULL || needs_basic(self, file);
    if (!(is_basic ? boot(self) : launch(self, *file->program, file->path))) {
        return false;
    }
    if (waits) {
        plug(self, plugged, false);
    }
    if (is_basic) {
        return start_loader(self, file);
    }
    return go_on_with_tape(self, file);
}

static bool start_without_program(session *self, const cartridge *plugged) {
    const file_contents *image = &plugged->image;
    bool autostart = !self->options->engine && image->size > 0;
    if (self->options->roms.count > 0) {
        plug(self, plugged, autostart && !is_disk_rom(plugged));
        wv_machine_reset(self->machine);
        return true;
    }
    if (!autostart) {
        wv_plug_engine(self->machine);
        wv_boot(self->machine);
        return true;
    }
    wv_segment segment = {WV_CARTRIDGE_ADDRESS, (uint32_t)image->size, image->bytes};
    return launch(self, (wv_program){WV_FORMAT_CARTRIDGE, &segment, 1, 0, true, ""}, plugged->name);
}

static bool choose_cartridge(session *self, content *file, cartridge *plugged) {
    const session_options *options = self->options;
    if (options->cartridge != NULL) {
        if (!content_read_rom(file, options->cartridge, options)) {
            return false;
        }
        if (file->program != NULL && !wv_program_is_cartridge(file->program)) {
            return report("%s: this is a program (%s), not a cartridge for $C000; leave out --cart",
                          file->path, wv_format_text(file->program->format));
        }
        add_symbol_source(self, (symbol_source){.file = file});
        *plugged = (cartridge){file->path, file->file, false};
        return file->file.size <= WV_MAX_CARTRIDGE_SIZE ||
               report("%s: the file is too large for a cartridge: it has %zu bytes, and the limit "
                      "is %d",
                      file->path, file->file.size, WV_MAX_CARTRIDGE_SIZE);
    }
    bool has_nothing_else = options->file == NULL && options->roms.count == 0;
    if (options->engine || options->demo != NULL || has_nothing_else) {
        const wv_rom *rom = options->engine ? wv_rom_find("engine") : wv_demo_find(options->demo);
        if (rom == NULL) {
            return report("there is no such demo");
        }
        add_built_in_rom(self, rom);
        *plugged = (cartridge){rom->name, {(uint8_t *)rom->bytes, rom->size}, false};
    }
    return true;
}

// A snapshot has its own model, and the built-in cartridges suit any.
static bool choose_machine(session *self, const content *file, const cartridge *plugged) {
    const session_options *options = self->options;
    if (options->roms.count > 0) {
        return load_system_rom(self, file->program);
    }
    if (file->program != NULL || file->media != NULL) {
        return choose_model(self, file->program,
                            file->media != NULL ? file->media : self->parts->disk);
    }
    if (options->file == NULL && options->cartridge != NULL) {
        wv_segment image = {WV_CARTRIDGE_ADDRESS, (uint32_t)plugged->image.size,
                            plugged->image.bytes};
        return choose_model(self, &(wv_program){WV_FORMAT_CARTRIDGE, &image, 1, 0, true, ""}, NULL);
    }
    if (options->file == NULL) {
        is_model_settled(self);
    }
    return true;
}

static bool start(session *self, content *file, content *cartridge_file) {
    const session_options *options = self->options;
    if (options->file != NULL) {
        if (!content_open(file, options) || !content_choose(file, options->chosen_file)) {
            return false;
        }
        if (file->program != NULL || file->media == NULL) {
            add_symbol_source(self, (symbol_source){.file = file});
        }
    }
    cartridge plugged = {0};
    const content *subject = options->file != NULL ? file : cartridge_file;
    if (!choose_cartridge(self, cartridge_file, &plugged) ||
        !add_named_symbol_files(subject, options, self->symbols)) {
        return false;
    }
    const char *name = options->file != NULL ? options->file : plugged.name;
    self->name = name != NULL ? name : options->roms.items[0];
    if (!read_other_media(self) || !choose_machine(self, file, &plugged)) {
        return false;
    }
    if (options->file != NULL && file->program == NULL && file->media == NULL) {
        return restore_snapshot(self, file);
    }
    if (!insert_media(self, file->media)) {
        return false;
    }
    if (options->file == NULL) {
        return start_without_program(self, &plugged);
    }
    if (self->parts->devices.drive != NULL && plugged.image.size == 0 &&
        (file->program == NULL || !wv_program_is_cartridge(file->program))) {
        const wv_rom *rom = wv_disk_rom(wv_machine_model(self->machine));
        add_built_in_rom(self, rom);
        plugged = (cartridge){rom->name, {(uint8_t *)rom->bytes, rom->size}, true};
    }
    return start_program(self, file, &plugged);
}

static bool read_input(session *self) {
    const session_options *options = self->options;
    wv_error error;
    if (options->input != NULL) {
        file_contents script;
        if (!read_file(options->input, WV_MAX_INPUT_FILE, &script)) {
            return false;
        }
        wv_status status = wv_input_read(self->input, script.bytes, script.size, &error);
        free(script.bytes);
        if (status != WV_OK) {
            return report_error(options->input, &error);
        }
    }
    bool from_reset = options->roms.count > 0 && options->file == NULL;
    uint64_t field = from_reset ? TYPING_FIELD_FROM_RESET : TYPING_FIELD;
    return options->type == NULL ||
           wv_input_type(self->input, field, options->type, &error) == WV_OK ||
           report_error("--type", &error);
}

static void free_files(session_parts *parts) {
    content_free(&parts->file);
    content_free(&parts->cartridge);
    content_free(&parts->roms[0]);
    content_free(&parts->roms[1]);
}

session *open_without_outputs(const session_options *options) {
    session *self = allocated(calloc(1, sizeof *self));
    self->options = options;
    self->parts = allocated(calloc(1, sizeof *self->parts));
    use_model(self, options->model.value);
    check_memory(wv_symbols_create(&self->symbols));
    check_memory(wv_input_create(&self->input));
    if (options->sprite_card) {
        attach_card(self);
    }

    bool ok = read_input(self) && start(self, &self->parts->file, &self->parts->cartridge);
    note_load(&self->load, &self->parts->file);
    if (self->parts->unread_count == 0) {
        free_files(self->parts);
    }
    wv_media_destroy(self->parts->disk);
    wv_media_destroy(self->parts->tape);
    self->parts->disk = self->parts->tape = NULL;
    if (ok) {
        notice_boot_rom(self);
        // This demo is drawn for the colours that a CoCo's television adds.
        bool wants_artifacts = !options->artifacts.given && options->demo != NULL &&
                               strcmp(options->demo, "hires") == 0 &&
                               wv_machine_model(self->machine) == WV_COCO2;
        self->artifacts = wants_artifacts ? WV_ARTIFACTS_RED_BLUE : options->artifacts.phase;
        wv_machine_set_artifacts(self->machine, self->artifacts);
        self->first_field = wv_machine_beam(self->machine).field;
        self->feed = (wv_feed){.script = self->input, .first_field = self->first_field};
    }
    if (!ok) {
        session_close(self);
        return NULL;
    }
    return self;
}

session *session_open(const session_options *options) {
    session *self = open_without_outputs(options);
    if (self != NULL && !begin_outputs(self)) {
        session_close(self);
        return NULL;
    }
    return self;
}

void session_close(session *self) {
    if (self == NULL) {
        return;
    }
    wv_debugger_destroy(self->debugger);
    tracer_stop(self->parts->trace);
    output_discard(&self->parts->trace_file);
    clip_discard(self->parts->clip);
    devices_destroy(&self->parts->devices);
    wv_machine_destroy(self->machine);
    wv_symbols_destroy(self->symbols);
    wv_input_destroy(self->input);
    free(self->load.segments);
    free_files(self->parts);
    free(self->parts->symbol_path);
    free(self->parts);
    free(self);
}
