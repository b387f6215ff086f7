#include "window/run/listing.h"

#include "window/run/places.h"

#include <string.h>

#define SPACES " \t"

enum {
    RUN_UP = 48 // bytes, in which disassembly from a wrong start nearly always falls into step
};

static const wv_symbol *label_at(const guest *run, uint16_t address) {
    const wv_symbols *symbols = run->session->symbols;
    const wv_symbol *symbol =
        wv_symbols_at_location(symbols, wv_symbols_locate(symbols, run->target, address));
    return symbol != NULL && symbol->kind != WV_SYMBOL_CONSTANT ? symbol : NULL;
}

static bool has_run(const guest *run, uint16_t address) {
    return address == wv_machine_registers(run->machine).pc ||
           wv_profile_instruction(run->profile, address).runs > 0;
}

static bool starts_line(const guest *run, uint16_t address) {
    const wv_source_line *source = wv_line_at(run->session->symbols, run->target, address);
    const wv_symbol *label = label_at(run, address);
    return has_run(run, address) || (source != NULL && source->address == address) ||
           (label != NULL && label->kind != WV_SYMBOL_UNKNOWN);
}

// What the source says is data, two bytes to a line. Its size is 0 for anything else.
static wv_instruction decode_data(const guest *run, uint16_t address) {
    const wv_source_line *source = wv_line_at(run->session->symbols, run->target, address);
    wv_instruction data = {.mnemonic = "fcb"};
    if (source == NULL || source->is_code || has_run(run, address)) {
        return data;
    }
    uint16_t next = (uint16_t)(address + 1);
    bool is_pair = (address - source->address) % 2 == 0 && next - source->address < source->size &&
                   !starts_line(run, next);
    data.size = is_pair ? 2 : 1;
    snprintf(data.operand, sizeof data.operand, is_pair ? "$%02X,$%02X" : "$%02X",
             wv_peek(run->machine, address), wv_peek(run->machine, next));
    return data;
}

// Data can look like an instruction that runs into real code. It then stands as a single byte.
static wv_instruction decode(const guest *run, uint16_t address) {
    wv_instruction instruction = decode_data(run, address);
    if (instruction.size > 0) {
        return instruction;
    }
    instruction = wv_disassemble_at(run->target, address);
    for (int i = 1; i < instruction.size && !has_run(run, address); i++) {
        if (starts_line(run, (uint16_t)(address + i))) {
            instruction = (wv_instruction){.mnemonic = "fcb", .size = 1};
            snprintf(instruction.operand, sizeof instruction.operand, "$%02X",
                     wv_peek(run->machine, address));
        }
    }
    return instruction;
}

// Copies the next word, and returns what follows its spaces. A comment ends it.
static const char *take_word(const char *text, char *word, size_t size) {
    size_t length = strcspn(text, SPACES ";");
    snprintf(word, size, "%.*s", (int)length, text);
    return text + length + strspn(text + length, SPACES);
}

// False unless the line is plainly this one instruction, and not data or a macro.
static bool use_source(listing_line *line) {
    const char *text = line->source->assembly != NULL ? line->source->assembly : line->source->text;
    text += strcspn(text, SPACES ":");
    text += strspn(text, SPACES ":");
    text = take_word(text, line->mnemonic, sizeof line->mnemonic);
    if (line->source->address != line->address || line->source->size != line->instruction.size ||
        line->mnemonic[0] == '\0') {
        return false;
    }
    if (line->instruction.operand[0] != '\0') {
        const char *comment = strchr(text, ';');
        size_t length = comment != NULL && comment > text && comment[-1] != '\''
                            ? (size_t)(comment - text)
                            : strlen(text);
        while (length > 0 && strchr(SPACES, text[length - 1]) != NULL) {
            length--;
        }
        snprintf(line->operand, sizeof line->operand, "%.*s", (int)length, text);
        text += length + strspn(text + length, SPACES);
    }
    snprintf(line->comment, sizeof line->comment, "%s", text);
    return strchr(line->operand, '\\') == NULL;
}

static void use_disassembly(const guest *run, listing_line *line) {
    const wv_instruction *instruction = &line->instruction;
    char number[sizeof "$FFFF"];
    snprintf(number, sizeof number, "$%04X", instruction->target);
    const char *place = instruction->has_target ? strstr(instruction->operand, number) : NULL;
    const wv_symbol *target = place != NULL ? label_at(run, instruction->target) : NULL;
    if (target != NULL) {
        snprintf(line->operand, sizeof line->operand, "%.*s%s%s",
                 (int)(place - instruction->operand), instruction->operand, target->name,
                 place + strlen(number));
    } else {
        snprintf(line->operand, sizeof line->operand, "%s", instruction->operand);
    }
    snprintf(line->mnemonic, sizeof line->mnemonic, "%s", instruction->mnemonic);
    line->comment[0] = '\0';
}

static void tabs_to_spaces(char *text) {
    while ((text = strchr(text, '\t')) != NULL) {
        *text = ' ';
    }
}

static const char *statement_at(const guest *run, const listing_line *line) {
    const wv_source_line *source = line->source;
    if (source == NULL || source->assembly == NULL || source->address != line->address) {
        return NULL;
    }
    const wv_source_line *before =
        wv_line_at(run->session->symbols, run->target, (uint16_t)(line->address - 1));
    return before != NULL && before->number == source->number &&
                   strcmp(before->file, source->file) == 0
               ? NULL
               : source->text + strspn(source->text, SPACES);
}

listing_line listing_at(const guest *run, uint16_t address, bool wants_source) {
    listing_line line = {
        .address = address,
        .instruction = decode(run, address),
        .label = label_at(run, address),
        .source = wv_line_at(run->session->symbols, run->target, address),
    };
    line.next = (uint16_t)(address + line.instruction.size);
    if (!wants_source || line.source == NULL || !use_source(&line)) {
        use_disassembly(run, &line);
    }
    line.statement = wants_source ? statement_at(run, &line) : NULL;
    tabs_to_spaces(line.operand);
    tabs_to_spaces(line.comment);
    return line;
}

uint16_t listing_before(const guest *run, uint16_t address) {
    int distance = 1;
    while (distance < RUN_UP && !has_run(run, (uint16_t)(address - distance))) {
        distance++;
    }
    for (int size; (size = decode(run, (uint16_t)(address - distance)).size) < distance;) {
        distance -= size;
    }
    return (uint16_t)(address - distance);
}
