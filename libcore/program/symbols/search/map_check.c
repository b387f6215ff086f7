// Checks that a map is of the same build as the program. Maps have no bytes, but they have a name
// for everything that the program calls.
#include "program/symbols/search/image.h"

#include <wyvern/disassemble.h>

#include <stdlib.h>
#include <string.h>

enum { FEWEST_TELLING_CALLS = 8, LONGEST_PATH_OF_DATA = 64 }; // instructions

typedef struct code_walk {
    wv_image *image;
    bool is_seen[ADDRESS_COUNT], is_called[ADDRESS_COUNT];
    uint16_t to_visit[ADDRESS_COUNT];
    size_t waiting;
} code_walk;

typedef struct map_check {
    const wv_image *image;
    bool is_named[ADDRESS_COUNT];
    size_t named_calls, unnamed_calls;
    size_t inside; // how many names lie in the program
    bool may_lack_locals;
    uint16_t first_unnamed;
} map_check;

static wv_instruction decode(const wv_image *image, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = image->bytes[(uint16_t)(address + i)];
    }
    return wv_disassemble(bytes, address);
}

static void visit(code_walk *self, uint16_t address) {
    if (self->image->is_loaded[address] && !self->is_seen[address]) {
        self->is_seen[address] = true;
        self->to_visit[self->waiting++] = address;
    }
}

// Returns false if memory ran out.
static bool find_calls(wv_image *image) {
    code_walk *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return false;
    }
    self->image = image;
    visit(self, image->program->entry);
    while (self->waiting > 0) {
        uint16_t address = self->to_visit[--self->waiting];
        wv_instruction next = decode(image, address);
        if (next.flow != WV_FLOW_NEXT && next.has_target && strchr(next.operand, '[') == NULL) {
            visit(self, next.target);
            if (next.flow == WV_FLOW_CALL && image->is_loaded[next.target] &&
                !self->is_called[next.target]) {
                self->is_called[next.target] = true;
                image->calls[image->call_count++] = address;
            }
        }
        if (next.cycles > 0 && next.flow != WV_FLOW_JUMP && next.flow != WV_FLOW_RETURN) {
            visit(self, (uint16_t)(address + next.size));
        }
    }
    free(self);
    image->has_found_calls = true;
    return true;
}

// Data that follows a call, such as its text, may read as another call. It soon shows itself.
static bool leads_into_data(const wv_image *image, uint16_t address) {
    for (int i = 0; i < LONGEST_PATH_OF_DATA; i++) {
        wv_instruction next = decode(image, address);
        if (!image->is_loaded[address] || next.cycles == 0) {
            return true;
        }
        if (next.flow == WV_FLOW_JUMP || next.flow == WV_FLOW_RETURN) {
            return false;
        }
        address = (uint16_t)(address + next.size);
    }
    return false;
}

// asm6809's map has no numbered labels, which a routine may call within itself.
static bool is_in_one_routine(const map_check *self, uint16_t one, uint16_t other) {
    size_t low = one < other ? one : other;
    size_t size = (size_t)(one + other) - 2 * low;
    return memchr(self->is_named + low + 1, true, size) == NULL;
}

// A slot of a jump table is often called as table+3, and `bsr *+2` gives a program its address.
static bool needs_a_name(const map_check *self, uint16_t call, wv_instruction instruction) {
    uint16_t goal = instruction.target;
    return goal != (uint16_t)(call + instruction.size) &&
           decode(self->image, goal).flow != WV_FLOW_JUMP &&
           !(self->may_lack_locals && is_in_one_routine(self, call, goal)) &&
           !leads_into_data(self->image, call) && !leads_into_data(self->image, goal);
}

static void count_call(map_check *self, uint16_t call) {
    wv_instruction instruction = decode(self->image, call);
    if (self->is_named[instruction.target]) {
        self->named_calls++;
    } else if (needs_a_name(self, call, instruction) && self->unnamed_calls++ == 0) {
        self->first_unnamed = instruction.target;
    }
}

// NULL if memory ran out. The caller frees it.
static map_check *count_calls(wv_image *image, const wv_draft *map) {
    map_check *self = image->has_found_calls || find_calls(image) ? calloc(1, sizeof *self) : NULL;
    if (self == NULL) {
        return NULL;
    }
    self->image = image;
    self->may_lack_locals = map->kind == WV_DRAFT_EQUATES;
    WV_FOR_EACH(const wv_draft_symbol, symbol, map->symbols) {
        self->is_named[symbol->value] = true;
        self->inside += image->is_loaded[symbol->value];
    }
    for (size_t i = 0; i < image->call_count; i++) {
        count_call(self, image->calls[i]);
    }
    return self;
}

// A linker writes each section whole, so the program cannot end inside one.
static const wv_draft_section *find_cut_section(const wv_image *image, const wv_draft *map) {
    WV_FOR_EACH(const wv_draft_section, section, map->sections) {
        uint32_t end = section->address + section->size;
        if (section->size > 0 && end <= ADDRESS_COUNT && image->is_loaded[section->address] &&
            !image->is_loaded[end - 1] && !wv_word_is_among(section->name, "bss .bss")) {
            return section;
        }
    }
    return NULL;
}

wv_status wv_check_map(wv_image *image, const wv_draft *map, wv_error *error) {
    const wv_draft_section *cut =
        image->program->format == WV_FORMAT_DECB ? find_cut_section(image, map) : NULL;
    if (cut != NULL) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "the map is of another build: the program ends inside its section at $%04X",
                       cut->address);
    }
    map_check *self = count_calls(image, map);
    if (self == NULL) {
        return WV_ERROR_MEMORY;
    }

    // A few names written by hand, or those of a program that unpacks itself, show nothing.
    size_t calls = self->named_calls + self->unnamed_calls;
    bool is_whole = self->named_calls > 0 || self->is_named[image->program->entry];
    is_whole = map->kind == WV_DRAFT_EQUATES ? is_whole && self->inside > calls
                                             : is_whole || self->inside > calls;
    wv_status status = WV_OK;
    if (is_whole && self->unnamed_calls * 3 > calls) {
        status = wv_fail(error, WV_ERROR_INPUT, 0,
                         "the symbols are of another build: of %zu routines that the program "
                         "calls, they lack %zu, such as $%04X",
                         calls, self->unnamed_calls, self->first_unnamed);
    }
    free(self);
    return status;
}

bool wv_map_names_every_call(wv_image *image, const wv_draft *map) {
    map_check *self = count_calls(image, map);
    bool fits = self != NULL && self->named_calls >= FEWEST_TELLING_CALLS &&
                self->unnamed_calls == 0 && wv_check_map(image, map, NULL) == WV_OK;
    free(self);
    return fits;
}

bool wv_is_same_build(const wv_draft *map, const wv_draft *listing) {
    bool has_one = false;
    WV_FOR_EACH(const wv_draft_symbol, label, listing->symbols) {
        const wv_draft_symbol *same = label->kind == WV_SYMBOL_LABEL && !label->is_dropped
                                          ? wv_draft_find(map, label->name, NULL)
                                          : NULL;
        if (same != NULL && same->value != label->value) {
            return false;
        }
        has_one |= same != NULL;
    }
    return has_one;
}
