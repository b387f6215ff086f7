// Which machine a program is for.
//
//     wv_choice choice;
//     if (wv_choose_model(program, NULL, "game.bin", &choice, &error) != WV_OK) { ... }
//     printf("%s, because %s\n", wv_model_describe(choice.model)->name, choice.reason);
//     wv_machine_create(choice.model, &machine);
//
// It reads the program's code, and runs it for two seconds on machines of its own. The same program
// always gives the same choice. docs/programs.md has the rules.
#ifndef WYVERN_CHOICE_H
#define WYVERN_CHOICE_H

#include <wyvern/media.h>

typedef struct wv_choice {
    wv_model model;
    char reason[128];           // such as "it calls the CoCo's ROM at $A928"
    uint16_t cartridge_address; // the first of $FF41-$FF7F that it was seen to use, or 0
    uint16_t bank_register;     // a CoCo 3's that it was seen to write, or 0
    bool reads_rom; // it was seen to read much of the system ROM as data, and not to copy it
} wv_choice;

// `media` is the disk or tape that the program is from, and for a NULL `program` its main machine
// code is judged. `media` and `file_name` may be NULL. A program that needs a CoCo 3 or a 6309 is
// WV_ERROR_INPUT, with a message that says what shows it.
WV_API wv_status wv_choose_model(const wv_program *program, const wv_media *media,
                                 const char *file_name, wv_choice *choice, wv_error *error);

// The same check alone, for a model that is already chosen. It runs the program only if its code
// raises the question.
WV_API wv_status wv_check_needs(const wv_program *program, wv_model model, wv_error *error);

// The same check of all that a machine has run so far, which finds what a trial did not reach.
WV_API wv_status wv_check_run(const wv_machine *machine, wv_error *error);

// The model that a system ROM is for, given as to wv_machine_set_rom. `program` may be NULL.
WV_API wv_choice wv_choose_model_for_rom(const uint8_t *rom, size_t size,
                                         const wv_program *program);

#endif
