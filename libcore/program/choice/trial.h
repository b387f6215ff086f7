// A short run of a program on a machine of its own, with a player who tries the usual keys.
#ifndef WV_PROGRAM_CHOICE_TRIAL_H
#define WV_PROGRAM_CHOICE_TRIAL_H

#include "machine/relatives.h"
#include "program/choice/survey.h"

typedef enum wv_trial_kind {
    WV_TRIAL_IF_IN_DOUBT, // only if the survey finds code for a CoCo 3 or a 6309
    WV_TRIAL_PLAYING,     // with Enter, fire, space, the arrows and W, A, S and D
    WV_TRIAL_WATCHING,    // with Enter and fire, which are wired alike on every model
} wv_trial_kind;

// The addresses are 0 for none.
typedef struct wv_trial {
    uint16_t stopped_at;        // where the CPU locked up
    uint16_t coco3_vector;      // that it set, in place of the usual one
    uint16_t cartridge_address; // the first that it used of a cartridge's own hardware
    wv_relatives signs;
    uint32_t rom_reads; // as data

    // For comparing machines, so WV_TRIAL_IF_IN_DOUBT leaves them out.
    bool used_upper_ram;
    uint32_t pictures, memory; // hashes
} wv_trial;

// It adds the code that the run reaches to `survey`. A program that cannot be launched shows
// nothing, and the real launch says why; so the only failure is WV_ERROR_MEMORY.
wv_status wv_run_trial(const wv_program *program, wv_model model, wv_trial_kind kind,
                       wv_survey *survey, wv_trial *trial);

#endif
