// What a program's code says about its machine, found by following every branch and call.
#ifndef WV_PROGRAM_CHOICE_SURVEY_H
#define WV_PROGRAM_CHOICE_SURVEY_H

#include "program/boot_rom.h"

typedef enum wv_family { WV_DRAGONS, WV_COCOS, WV_FAMILY_COUNT } wv_family;

// The addresses are those of the first that was found, or 0.
typedef struct wv_survey {
    uint16_t rom_call[WV_FAMILY_COUNT];  // an entry that only this family's ROM has
    bool tests_key_row[WV_FAMILY_COUNT]; // the row of this family's space and arrows
    bool reads_keys;
    bool maps_all_ram;
    bool points_at_rom; // at the start of one of its halves
    uint16_t coco3_register;
    bool sets_coco3_vector;
    bool has_6309_code;

    wv_rom_entries entries[WV_FAMILY_COUNT];
    uint8_t seen[0x10000 / 8];
    uint16_t waiting[0x10000]; // each address comes here once at most
} wv_survey;

// The caller frees it with free(). NULL if there is no memory.
wv_survey *wv_survey_create(void);

// Adds the code that can be reached from `start` in the machine's memory.
void wv_survey_code(wv_survey *survey, const wv_machine *machine, uint16_t start);

// Notes that control has reached `address`, if that is an entry of one family's ROM alone.
void wv_survey_rom_call(wv_survey *survey, uint16_t address);

// The CoCo 3's own jumps for FIRQ and IRQ, where the other machines have ROM.
static inline bool wv_is_coco3_vector(uint16_t address) {
    return address >= 0xFEF4 && address <= 0xFEF9;
}

#endif
