#include "program/choice/survey.h"

#include "machine/relatives.h"
#include "program/words.h"

#include <wyvern/disassemble.h>

#include <stdlib.h>
#include <string.h>

enum {
    IO_ADDRESS = 0xFF00,
    KEY_ROWS = 0xFF00,
    COCO3_FIRST_REGISTER = 0xFF90,
    COCO3_LAST_REGISTER = 0xFFAF, // the palette follows, which programs for any CoCo may set
    SAM_SET_ALL_RAM = 0xFFDF,
    ROW_TEST_REACH = 3, // instructions, after the one that reads the rows
};

static const uint8_t arrow_rows[WV_FAMILY_COUNT] = {[WV_DRAGONS] = 0x20, [WV_COCOS] = 0x08};

wv_survey *wv_survey_create(void) {
    wv_survey *survey = calloc(1, sizeof *survey);
    if (survey != NULL) {
        survey->entries[WV_DRAGONS] = wv_boot_rom_entries(WV_DRAGON32);
        survey->entries[WV_COCOS] = wv_boot_rom_entries(WV_COCO2);
    }
    return survey;
}

void wv_survey_rom_call(wv_survey *survey, uint16_t address) {
    bool in_dragon = wv_is_rom_entry(&survey->entries[WV_DRAGONS], address);
    bool in_coco = wv_is_rom_entry(&survey->entries[WV_COCOS], address);
    uint16_t *first = &survey->rom_call[in_coco ? WV_COCOS : WV_DRAGONS];
    if (in_dragon != in_coco && *first == 0) {
        *first = address;
    }
}

// A 64K program may have code of its own there, or be about to put it there.
static bool is_system_rom(const wv_machine *machine, uint16_t address) {
    const wv_rom *rom = wv_boot_rom(wv_machine_model(machine));
    size_t offset = (size_t)address - rom->address;
    return offset < rom->size && wv_peek(machine, address) == rom->bytes[offset];
}

static void queue(wv_survey *survey, const wv_machine *machine, uint16_t address, size_t *count) {
    uint8_t bit = (uint8_t)(1U << address % 8);
    bool is_rom = address >= WV_ROM_ADDRESS && is_system_rom(machine, address);
    if (!is_rom && address < IO_ADDRESS && (survey->seen[address / 8] & bit) == 0) {
        survey->seen[address / 8] |= bit;
        survey->waiting[(*count)++] = address;
    }
}

static wv_instruction decode(const wv_machine *machine, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_peek_bytes(machine, address, bytes, sizeof bytes);
    return wv_disassemble(bytes, address);
}

// Looks for a mask or a comparison that picks out one row.
static void note_row_test(wv_survey *survey, const wv_machine *machine, uint16_t address) {
    for (int i = 0; i < ROW_TEST_REACH; i++) {
        wv_instruction next = decode(machine, address);
        address = (uint16_t)(address + next.size);
        wv_span mnemonic = wv_span_of(next.mnemonic);
        bool masks = wv_word_is_among(mnemonic, "anda andb bita bitb");
        if (next.operand[0] != '#' || !(masks || wv_word_is_among(mnemonic, "cmpa cmpb"))) {
            continue;
        }
        unsigned value = wv_peek(machine, (uint16_t)(address - 1));
        for (wv_family family = WV_DRAGONS; family < WV_FAMILY_COUNT; family++) {
            survey->tests_key_row[family] |= (masks ? value : ~value & 0x7F) == arrow_rows[family];
        }
    }
}

static void note_access(wv_survey *survey, const wv_machine *machine, const wv_instruction *each,
                        uint16_t next) {
    if (each->has_target && each->target == KEY_ROWS) {
        survey->reads_keys = true;
        note_row_test(survey, machine, next);
    }
    survey->reads_keys |= wv_word_is_among(wv_span_of(each->operand), "#$ff00 <$00");
    survey->points_at_rom |= wv_word_is_among(wv_span_of(each->operand), "#$8000 #$a000") &&
                             wv_word_is_among(wv_span_of(each->mnemonic), "ldx ldy ldu");
    bool stores = strncmp(each->mnemonic, "st", 2) == 0 || strcmp(each->mnemonic, "clr") == 0;
    if (!stores || !each->has_target) {
        return;
    }
    survey->sets_coco3_vector |= wv_is_coco3_vector(each->target);
    survey->maps_all_ram |= each->target == SAM_SET_ALL_RAM;
    if (each->target >= COCO3_FIRST_REGISTER && each->target <= COCO3_LAST_REGISTER &&
        survey->coco3_register == 0) {
        survey->coco3_register = each->target;
    }
}

void wv_survey_code(wv_survey *survey, const wv_machine *machine, uint16_t start) {
    size_t count = 0;
    queue(survey, machine, start, &count);
    while (count > 0) {
        uint16_t address = survey->waiting[--count];
        wv_instruction each = decode(machine, address);
        uint16_t next = (uint16_t)(address + each.size);
        uint8_t first = wv_peek(machine, address);
        uint8_t second = wv_peek(machine, (uint16_t)(address + 1));
        if (each.cycles == 0 || (first == 0 && second == 0)) { // data, or RAM that is still empty
            survey->has_6309_code |= wv_is_6309_opcode(first, second);
            continue;
        }
        note_access(survey, machine, &each, next);
        if (each.flow != WV_FLOW_JUMP && each.flow != WV_FLOW_RETURN) {
            queue(survey, machine, next, &count);
        }
        bool is_plain = strpbrk(each.operand, "[,") == NULL;
        if (each.flow != WV_FLOW_NEXT && each.has_target && is_plain) {
            if (is_system_rom(machine, each.target)) {
                wv_survey_rom_call(survey, each.target);
            }
            queue(survey, machine, each.target, &count);
        }
    }
}
