// Which machine to run on.
#include "session/content.h"
#include "session/parts.h"

void use_model(session *self, wv_model model) {
    if (self->machine != NULL && wv_machine_model(self->machine) == model) {
        return;
    }
    bool had_card = self->parts->devices.card != NULL;
    wv_sprite_card_destroy(self->parts->devices.card);
    wv_machine_destroy(self->machine);
    check_memory(wv_machine_create(model, &self->machine));
    wv_machine_fill_ram(self->machine, self->options->ram.fill, self->options->ram.seed);
    if (had_card) {
        check_memory(wv_sprite_card_create(self->machine, &self->parts->devices.card));
    }
}

void use_choice(session *self, const wv_choice *choice) {
    use_model(self, choice->model);
    report("%s: running on %s, because %s", self->name, wv_model_describe(choice->model)->name,
           choice->reason);
}

bool is_model_settled(session *self) {
    wv_choice choice = {.reason = "the input script names it"};
    if (self->options->model.given) {
        return true;
    }
    if (wv_input_model(self->input, &choice.model)) {
        use_choice(self, &choice);
        return true;
    }
    return false;
}

bool choose_model(session *self, const wv_program *given, const wv_media *media) {
    wv_program program = given != NULL ? *given : (wv_program){0};
    if (given != NULL && !apply_entry(self, &program)) {
        return false;
    }
    wv_error error;
    if (is_model_settled(self)) {
        // Whoever names the machine may know better, so the program still runs.
        if (given != NULL &&
            wv_check_needs(&program, wv_machine_model(self->machine), &error) != WV_OK) {
            self->parts->needs_other_hardware = true;
            report_error(self->name, &error);
        }
        return true;
    }
    wv_choice choice;
    if (wv_choose_model(given != NULL ? &program : NULL, media, self->name, &choice, &error) !=
        WV_OK) {
        return report("%s: %s. With --machine it runs anyway", self->name, error.message);
    }
    use_choice(self, &choice);
    bool has_disk = self->parts->disk != NULL || (media != NULL && media->kind != WV_MEDIA_TAPE);
    if (choice.cartridge_address != 0 && !has_disk && self->parts->devices.card == NULL) {
        report("%s: it uses a cartridge's hardware at $%04X, and none is plugged in", self->name,
               choice.cartridge_address);
    }
    if (choice.bank_register != 0) {
        report("%s: it sets a CoCo 3's memory bank at $%04X. If that is more than a test, it needs "
               "a CoCo 3, which wyvern does not emulate",
               self->name, choice.bank_register);
    }
    if (choice.reads_rom) {
        report("%s: it reads the system ROM as data. If it needs BASIC's own bytes, as a checksum "
               "does, give it --rom",
               self->name);
    }
    return true;
}

bool check_hardware(session *self) {
    wv_error error;
    if (self->parts->needs_other_hardware || wv_check_run(self->machine, &error) == WV_OK) {
        return true;
    }
    self->parts->needs_other_hardware = true;
    return report_error(self->name, &error);
}
