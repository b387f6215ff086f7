// Weighs what the file, the survey and the trials say.
#include "program/choice/trial.h"
#include "program/words.h"
#include "support/error.h"

#include <wyvern/choice.h>
#include <wyvern/debug.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IO_ADDRESS = 0xFF00, COCO3_FIRST_BANK = 0xFFA0, COCO3_LAST_BANK = 0xFFAF };

enum { MUCH_OF_THE_ROM = 1024 };

static const char *const family_names[WV_FAMILY_COUNT] = {"Dragon", "CoCo"};

// Trials use the Dragon 64, to see whether the program wants its RAM.
static const wv_model trial_models[WV_FAMILY_COUNT] = {WV_DRAGON64, WV_COCO2};

typedef struct chooser {
    const wv_program *program;
    wv_survey *survey;
    wv_family family;
    bool is_certain; // the file is of a kind that only this family reads
    wv_trial trial;  // of playing on that family
    wv_choice *choice;
} chooser;

static wv_family other_than(wv_family family) {
    return family == WV_COCOS ? WV_DRAGONS : WV_COCOS;
}

// The start of the first segment with a byte in the range, or 0.
static uint16_t loads_into(const wv_program *program, uint32_t first, uint32_t last) {
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *segment = &program->segments[i];
        if (segment->address <= last && segment->address + segment->size > first) {
            return (uint16_t)(segment->address > first ? segment->address : first);
        }
    }
    return 0;
}

static bool loads_high(const wv_program *program) {
    return !wv_program_is_cartridge(program) &&
           loads_into(program, WV_ROM_ADDRESS, IO_ADDRESS - 1) != 0;
}

static wv_status refuse_coco3(const char *part, uint16_t address, wv_error *error) {
    return wv_fail(error, WV_ERROR_INPUT, 0,
                   "the program needs a CoCo 3, which wyvern does not emulate: it sets that "
                   "machine's %s at $%04X",
                   part, address);
}

static wv_status refuse_relatives(const wv_relatives *signs, wv_error *error) {
    if (signs->coco3_register != 0) {
        return refuse_coco3("display", signs->coco3_register, error);
    }
    if (signs->needs_6309) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "the program needs a 6309, which wyvern does not emulate: it runs one of "
                       "that CPU's own instructions at $%04X",
                       signs->first_6309_instruction);
    }
    return WV_OK;
}

static wv_status refuse_other_hardware(const chooser *self, wv_error *error) {
    // A segment that only runs over the registers, from below, is a ROM image or too long.
    uint16_t bank = loads_into(self->program, IO_ADDRESS, IO_ADDRESS) == 0
                        ? loads_into(self->program, COCO3_FIRST_BANK, COCO3_LAST_BANK)
                        : 0;
    const wv_trial *trial = &self->trial;
    if (bank != 0) {
        return refuse_coco3("memory banks", bank, error);
    }
    if (trial->coco3_vector != 0 && trial->signs.coco3_register == 0) {
        return refuse_coco3("interrupt vector", trial->coco3_vector, error);
    }
    wv_relatives signs = trial->signs;
    signs.needs_6309 &= self->survey->has_6309_code; // or else it has run into data
    return refuse_relatives(&signs, error);
}

static void go_by_file(chooser *self, const wv_media *media, const char *file_name) {
    const wv_program *program = self->program;
    const char *extension = file_name != NULL ? strrchr(file_name, '.') : NULL;
    const char *reason = "nothing in it points to another machine";
    wv_model model = WV_DRAGON32;
    if (media != NULL && wv_media_model(media, &model)) {
        self->family = model == WV_COCO2 ? WV_COCOS : WV_DRAGONS;
        self->is_certain = true;
        static const char *const reasons[2][2] = {
            {"the disk is in the Dragon's format", "the disk is in the CoCo's format"},
            {"the tape's BASIC is the Dragon's", "the tape's BASIC is the CoCo's"}};
        reason = reasons[media->kind == WV_MEDIA_TAPE][self->family == WV_COCOS];
    } else if (program->format == WV_FORMAT_DRAGONDOS) {
        self->is_certain = true;
        reason = "it is a DragonDOS binary";
    } else if (program->format == WV_FORMAT_DECB) {
        self->family = WV_COCOS; // but it is also what lwasm makes for a Dragon
        reason = "it is a DECB binary";
    } else if (extension != NULL && wv_word_is(wv_span_of(extension), ".ccc")) {
        self->family = WV_COCOS;
        self->is_certain = true;
        reason = "it is a .ccc cartridge";
    }
    snprintf(self->choice->reason, sizeof self->choice->reason, "%s", reason);
}

static wv_status try_family(chooser *self, wv_family family) {
    self->family = family;
    return wv_run_trial(self->program, trial_models[family], WV_TRIAL_PLAYING, self->survey,
                        &self->trial);
}

// A program with calls to both ROMs finds out for itself, unless the trial shows otherwise.
static wv_status go_by_rom_calls(chooser *self, bool *is_decided) {
    const wv_survey *survey = self->survey;
    wv_family family = other_than(self->family);
    uint16_t call = self->trial.stopped_at;
    if (!wv_is_rom_entry(&survey->entries[family], call)) {
        family = survey->rom_call[WV_COCOS] != 0 ? WV_COCOS : WV_DRAGONS;
        call = survey->rom_call[other_than(family)] == 0 ? survey->rom_call[family] : 0;
    }
    *is_decided = call != 0;
    if (call == 0) {
        return WV_OK;
    }
    snprintf(self->choice->reason, sizeof self->choice->reason, "it calls the %s's ROM at $%04X",
             family_names[family], call);
    return family == self->family ? WV_OK : try_family(self, family);
}

// 2 if the keys change the picture, 1 if they change only memory, or 0.
static wv_status measure_response(const chooser *self, int *response) {
    wv_trial idle;
    wv_status status = wv_run_trial(self->program, trial_models[self->family], WV_TRIAL_WATCHING,
                                    self->survey, &idle);
    *response = idle.pictures != self->trial.pictures ? 2 : idle.memory != self->trial.memory;
    return status;
}

// The rows of the keyboard are in a different order, so a program answers its keys on one family.
static wv_status go_by_keys(chooser *self) {
    const bool *tests_row = self->survey->tests_key_row;
    chooser other = *self;
    other.family = other_than(self->family);
    int mine = tests_row[self->family] && !tests_row[other.family] ? 2 : 0;
    int theirs = 0;
    wv_status status = mine == 0 ? measure_response(self, &mine) : WV_OK;
    if (status == WV_OK && mine < 2) {
        status = try_family(&other, other.family);
        status = status == WV_OK ? measure_response(&other, &theirs) : status;
    } else if (!tests_row[self->family] || tests_row[other.family]) {
        return status;
    }
    if (mine == theirs) {
        theirs += tests_row[other.family] && !tests_row[self->family];
    }
    if (mine != theirs) {
        *self = mine > theirs ? *self : other;
        snprintf(self->choice->reason, sizeof self->choice->reason, "it reads the %s's keyboard",
                 family_names[self->family]);
    }
    return status;
}

static wv_status choose_family(chooser *self) {
    bool is_decided = false;
    wv_status status = try_family(self, self->family);
    status = status == WV_OK ? go_by_rom_calls(self, &is_decided) : status;
    if (status != WV_OK || is_decided || self->is_certain) {
        return status;
    }
    if (self->survey->coco3_register != 0 && self->family != WV_COCOS) {
        snprintf(self->choice->reason, sizeof self->choice->reason, "it has code for a CoCo 3");
        return try_family(self, WV_COCOS);
    }
    return self->survey->reads_keys ? go_by_keys(self) : WV_OK;
}

static void choose_size(const chooser *self) {
    wv_choice *choice = self->choice;
    choice->model = self->family == WV_COCOS ? WV_COCO2 : WV_DRAGON32;
    choice->cartridge_address = self->trial.cartridge_address;
    choice->bank_register = self->trial.signs.bank_register;
    choice->reads_rom = self->trial.rom_reads >= MUCH_OF_THE_ROM && !self->trial.used_upper_ram;
    bool wants_64k =
        loads_high(self->program) || self->trial.used_upper_ram || self->survey->maps_all_ram;
    if (choice->model == WV_DRAGON32 && wants_64k) {
        choice->model = WV_DRAGON64;
        snprintf(choice->reason, sizeof choice->reason, "it uses 64K of RAM");
    }
}

static wv_status finish(chooser *self, wv_status status, wv_error *error) {
    status = status == WV_OK ? refuse_other_hardware(self, error)
                             : wv_fail(error, status, 0, "%s", wv_status_text(status));
    free(self->survey);
    return status;
}

wv_status wv_choose_model(const wv_program *program, const wv_media *media, const char *file_name,
                          wv_choice *choice, wv_error *error) {
    static const wv_program no_code = {0};
    wv_program *main_code = NULL;
    if (program == NULL && media != NULL && wv_media_main_code(media) != NULL) {
        wv_media_program(media, wv_media_main_code(media), &main_code, NULL);
    }
    program = program != NULL ? program : main_code != NULL ? main_code : &no_code;
    chooser self = {.program = program, .survey = wv_survey_create(), .choice = choice};
    go_by_file(&self, media, file_name);
    wv_status status = self.survey == NULL   ? WV_ERROR_MEMORY
                       : program != &no_code ? choose_family(&self)
                                             : WV_OK;
    if (status == WV_OK) {
        choose_size(&self);
    }
    status = finish(&self, status, error);
    wv_program_destroy(main_code);
    return status;
}

wv_status wv_check_needs(const wv_program *program, wv_model model, wv_error *error) {
    chooser self = {.program = program, .survey = wv_survey_create()};
    wv_status status = self.survey != NULL ? wv_run_trial(program, model, WV_TRIAL_IF_IN_DOUBT,
                                                          self.survey, &self.trial)
                                           : WV_ERROR_MEMORY;
    return finish(&self, status, error);
}

wv_status wv_check_run(const wv_machine *machine, wv_error *error) {
    wv_relatives signs = *wv_machine_relatives(machine);
    signs.needs_6309 &= wv_machine_cpu_state(machine) != WV_CPU_LOCKED; // or else it ran into data
    if (signs.needs_6309 && signs.coco3_register == 0) {
        // No survey has shown that these bytes are code.
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "the program has run into data, or needs a 6309, which wyvern does not "
                       "emulate: at $%04X it runs bytes that only that CPU knows",
                       signs.first_6309_instruction);
    }
    return refuse_relatives(&signs, error);
}

wv_choice wv_choose_model_for_rom(const uint8_t *rom, size_t size, const wv_program *program) {
    static const uint8_t coco_reset[] = {0xA0, 0x27};
    if (size >= sizeof coco_reset &&
        memcmp(rom + size - sizeof coco_reset, coco_reset, sizeof coco_reset) == 0) {
        return (wv_choice){.model = WV_COCO2, .reason = "the ROM is a CoCo's"};
    }
    enum { NAME_OF_64 = 0xBF9C - WV_ROM_ADDRESS };
    if (size > WV_ROM_SIZE || (size == WV_ROM_SIZE && memcmp(rom + NAME_OF_64, "64", 2) == 0)) {
        return (wv_choice){.model = WV_DRAGON64, .reason = "the ROM is a Dragon 64's"};
    }
    if (program != NULL && loads_high(program)) {
        return (wv_choice){.model = WV_DRAGON64, .reason = "it uses 64K of RAM"};
    }
    return (wv_choice){.model = WV_DRAGON32, .reason = "the ROM is no CoCo's or Dragon 64's"};
}
