// The editor's views of memory and of disassembly. Memory is as the CPU sees it.
#include "dap/adapter.h"

#include <stdlib.h>
#include <string.h>

enum {
    ADDRESS_COUNT = 0x10000,
    MOST_INSTRUCTIONS = 4096,
};

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static json_t *base64_json(const uint8_t *bytes, size_t size) {
    size_t length = (size + 2) / 3 * 4;
    char *text = allocated(malloc(length + 1));
    memset(text, '=', length);
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        unsigned pair =
            (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        text[bit / 6] = BASE64[pair >> (10 - bit % 8) & 63];
    }
    json_t *result = json_stringn(text, length);
    free(text);
    return result;
}

json_t *on_read_memory(adapter *self, const json_t *arguments) {
    json_int_t address;
    json_int_t count = number_argument(self, arguments, "count", -1);
    if (!address_argument(self, arguments, "memoryReference", &address) || count < 0) {
        return refuse(self, "readMemory needs a count");
    }
    json_int_t size = address < 0 || address >= ADDRESS_COUNT ? 0 : ADDRESS_COUNT - address;
    size = size < count ? size : count;
    uint8_t *bytes = allocated(malloc((size_t)size + 1));
    wv_target_peek_bytes(self->target, (uint16_t)address, bytes, (size_t)size);
    json_t *body = json_pack("{so,so,sI}", "address", address_json((uint16_t)address), "data",
                             base64_json(bytes, (size_t)size), "unreadableBytes", count - size);
    free(bytes);
    return body;
}

json_t *on_write_memory(adapter *self, const json_t *arguments) {
    json_int_t address;
    const char *text = text_argument(self, arguments, "data", "");
    size_t digits = strspn(text, BASE64);
    json_int_t size = (json_int_t)(digits * 6 / 8);
    if (!address_argument(self, arguments, "memoryReference", &address) ||
        text[digits + strspn(text + digits, "=")] != '\0') {
        return refuse(self, "'data' must be Base64");
    }
    if (address < 0 || address + size > ADDRESS_COUNT) {
        return refuse(self, "memory goes from 0 to $FFFF");
    }
    for (json_int_t at = address; at < address + size; at++) {
        wv_memory_kind memory = wv_target_locate(self->target, (uint16_t)at).memory;
        if (memory == WV_MEMORY_SYSTEM_ROM || memory == WV_MEMORY_CARTRIDGE) {
            return refuse(self, "$%04X is in ROM", (unsigned)at);
        }
    }
    for (size_t bit = 0; bit < 8 * (size_t)size; bit += 8) {
        ptrdiff_t pair = (strchr(BASE64, text[bit / 6]) - BASE64) << 6 |
                         (strchr(BASE64, text[bit / 6 + 1]) - BASE64);
        wv_target_poke(self->target, (uint16_t)((size_t)address + bit / 8),
                       (uint8_t)(pair >> (4 - bit % 6)));
    }
    wv_debugger_note_change(self->debugger);
    self->order = self->is_running ? self->order : REMOTE_PAUSE;
    return json_pack("{sI}", "bytesWritten", size);
}

// An instruction may not run over a known start of one: a line's, or that of the editor's request.
static unsigned size_at(const adapter *self, json_int_t address, json_int_t anchor) {
    if (address < 0 || address >= ADDRESS_COUNT) {
        return 1;
    }
    unsigned size = wv_disassemble_at(self->target, (uint16_t)address).size;
    for (unsigned i = 1; i < size; i++) {
        const wv_source_line *line =
            wv_line_at(self->program->symbols, self->target, (uint16_t)(address + i));
        if (address + i == anchor ||
            (line != NULL && line->is_code && line->address == address + i)) {
            return 1;
        }
    }
    return size;
}

// Disassembly from a wrong start soon falls into step, so this counts forwards from further back.
static json_int_t move_by(const adapter *self, json_int_t anchor, json_int_t instructions) {
    json_int_t address = anchor;
    if (instructions < 0) {
        address += instructions * WV_LONGEST_INSTRUCTION;
        for (json_int_t at = address; at < anchor; at += size_at(self, at, anchor)) {
            instructions++;
        }
    }
    for (; instructions > 0; instructions--) {
        address += size_at(self, address, anchor);
    }
    return address;
}

static json_t *instruction_json(const adapter *self, uint16_t address, unsigned size) {
    const wv_symbols *symbols = self->program->symbols;
    wv_instruction instruction = wv_disassemble_at(self->target, address);
    char bytes[3 * WV_LONGEST_INSTRUCTION + 1];
    for (unsigned i = 0; i < size; i++) {
        snprintf(bytes + 3 * i, 4, "%02X ", wv_target_peek(self->target, (uint16_t)(address + i)));
    }
    bytes[3 * size - 1] = '\0';
    wv_text goal = wv_name_place(symbols, self->target, instruction.target);
    bool has_goal = instruction.has_target && goal.text[0] != '$';
    char *text = size < instruction.size
                     ? format_text("fcb   $%s", bytes)
                     : format_text("%-5s %s%s%s", instruction.mnemonic, instruction.operand,
                                   has_goal ? " ; " : "", has_goal ? goal.text : "");
    json_t *item = json_pack("{so,ss,so}", "address", address_json(address), "instructionBytes",
                             bytes, "instruction", text_json(text));
    free(text);
    wv_text name = wv_name_place(symbols, self->target, address);
    if (name.text[0] != '$' && strchr(name.text, '+') == NULL) {
        json_object_set_new(item, "symbol", text_json(name.text));
    }
    set_source(self, item, wv_line_at(symbols, self->target, address));
    json_t *source = json_object_get(item, "source");
    if (source != NULL) {
        json_object_set(item, "location", source);
        json_object_del(item, "source");
    }
    return item;
}

json_t *on_disassemble(adapter *self, const json_t *arguments) {
    json_int_t anchor;
    json_int_t skipped = number_argument(self, arguments, "instructionOffset", 0);
    json_int_t count = number_argument(self, arguments, "instructionCount", -1);
    if (!address_argument(self, arguments, "memoryReference", &anchor) || count < 0 ||
        count > MOST_INSTRUCTIONS || llabs(skipped) > ADDRESS_COUNT) {
        return refuse(self, "disassemble takes from 0 to %d instructions", MOST_INSTRUCTIONS);
    }
    json_t *list = json_array();
    for (json_int_t address = move_by(self, anchor, skipped); count > 0; count--) {
        unsigned size = size_at(self, address, anchor);
        json_array_append_new(list,
                              address >= 0 && address < ADDRESS_COUNT
                                  ? instruction_json(self, (uint16_t)address, size)
                                  : json_pack("{so,ss,ss}", "address",
                                              json_sprintf("%" JSON_INTEGER_FORMAT, address),
                                              "instruction", "", "presentationHint", "invalid"));
        address += size;
    }
    return json_pack("{so}", "instructions", list);
}
