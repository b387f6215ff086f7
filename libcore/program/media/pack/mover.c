// BASIC cannot load over its own stack, a disk system's workspace or the ROM, and a cartridge is
// not RAM. Such a program is loaded elsewhere, behind 6809 code that is written here to move it.
#include "program/media/pack/pack.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAPE_BUFFER = 0x01DA,
    STACK_ROOM = 128,
    MAX_RUNS = 256,
    FIRST_STEP_SIZE = 20, // of the code that moves the mover
    SMALLEST_CARTRIDGE = 0x2000,
};

wv_range wv_range_of(const wv_program *program) {
    wv_range all = {WV_ADDRESS_SPACE, 0};
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *each = &program->segments[i];
        all.start = each->address < all.start ? each->address : all.start;
        all.end = each->address + each->size > all.end ? each->address + each->size : all.end;
    }
    return all;
}

bool wv_program_covers(const wv_program *program, wv_range range) {
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *each = &program->segments[i];
        if (each->address < range.end && each->address + each->size > range.start) {
            return true;
        }
    }
    return false;
}

uint16_t wv_lowest_free(wv_pack_format format) {
    return format == WV_PACK_RSDOS       ? 0x0E00
           : format == WV_PACK_DRAGONDOS ? 0x0C00
                                         : WV_DOS_WORKSPACE;
}

wv_status wv_write_program(const wv_program *program, wv_asm_format format, wv_buffer *file,
                           wv_error *error) {
    wv_asm_segment *segments = calloc(program->segment_count, sizeof *segments);
    if (segments == NULL) {
        return wv_out_of_memory(error);
    }
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *each = &program->segments[i];
        segments[i] =
            (wv_asm_segment){.bytes = each->bytes, .size = each->size, .address = each->address};
    }
    wv_assembly assembly = {.segments = segments,
                            .segment_count = program->segment_count,
                            .has_entry = true,
                            .entry = program->entry};
    void *bytes = NULL;
    size_t size = 0;
    wv_status status = wv_assembly_write(&assembly, format, &bytes, &size, error);
    wv_buffer_append(file, bytes, size);
    free(bytes);
    free(segments);
    return file->failed ? wv_out_of_memory(error) : status;
}

typedef struct plan {
    const wv_program *program;
    wv_pack_format format;
    uint8_t memory[WV_IO_PAGE];
    bool is_used[WV_IO_PAGE];
    wv_range runs[MAX_RUNS]; // in order of address
    size_t run_count;
    uint32_t total; // of their sizes
} plan;

static bool find_runs(plan *self) {
    for (size_t i = 0; i < self->program->segment_count; i++) {
        const wv_segment *each = &self->program->segments[i];
        for (uint32_t at = 0; at < each->size && each->address + at < WV_IO_PAGE; at++) {
            self->memory[each->address + at] = each->bytes[at];
            self->is_used[each->address + at] = true;
        }
    }
    for (uint32_t address = 0; address < WV_IO_PAGE; address++) {
        if (self->is_used[address] && (address == 0 || !self->is_used[address - 1])) {
            if (self->run_count == MAX_RUNS) {
                return false;
            }
            self->runs[self->run_count++].start = address;
        }
        if (self->is_used[address]) {
            self->runs[self->run_count - 1].end = address + 1;
            self->total++;
        }
    }
    return true;
}

// The start of `size` bytes that the program leaves free, or 0: the highest in `range`.
static uint32_t find_room(const plan *self, wv_range range, uint32_t size) {
    for (uint32_t address = range.end, count = 0; address-- > range.start;) {
        count = self->is_used[address] ? 0 : count + 1;
        if (count == size) {
            return address;
        }
    }
    return 0;
}

static void write_copy(wv_buffer *source, uint32_t from, wv_range to, bool downwards) {
    uint32_t end = from + (to.end - to.start);
    const char *step = downwards ? " lda ,-x\n sta ,-u\n" : " lda ,x+\n sta ,u+\n";
    wv_buffer_print(source,
                    " ldx #%" PRIu32 "\n ldu #%" PRIu32 "\n%s cmpx #%" PRIu32 "\n bne *-7\n",
                    downwards ? end : from, downwards ? to.end : to.start, step,
                    (downwards ? from : end) & 0xFFFF);
}

// The runs lie end to end at `from`, so the higher a run is, the further up it goes. None is
// written over before it is read if those that go down go first, lowest first, and the rest highest
// first.
static void write_copies(wv_buffer *source, const plan *self, uint32_t from) {
    bool is_in_rom = self->format == WV_PACK_CARTRIDGE;
    size_t done = 0;
    uint32_t at = from;
    for (; done < self->run_count && (is_in_rom || self->runs[done].start <= at); done++) {
        write_copy(source, at, self->runs[done], false);
        at += self->runs[done].end - self->runs[done].start;
    }
    at = from + self->total;
    for (size_t i = self->run_count; i-- > done;) {
        at -= self->runs[i].end - self->runs[i].start;
        write_copy(source, at, self->runs[i], true);
    }
}

// It leaves the machine as a launch does.
static void write_mover(wv_buffer *source, const plan *self, uint32_t home, uint32_t from,
                        uint32_t stack) {
    const wv_program *program = self->program;
    wv_buffer_print(source, " org %" PRIu32 "\n", home);
    if (self->format == WV_PACK_CARTRIDGE) {
        wv_buffer_print(source, " lda #$35\n sta $FF03\n"); // the field interrupt
    }
    if (wv_program_covers(program, (wv_range){WV_UPPER_RAM, WV_IO_PAGE})) {
        wv_buffer_print(source, " ldx #$8000\n sta $FFDE\n ldd ,x\n sta $FFDF\n std ,x++\n"
                                " cmpx #$FF00\n bne *-13\n");
    }
    // A disk system's interrupt handler counts in its workspace, so the motor and that are stopped.
    bool is_coco = self->format == WV_PACK_RSDOS;
    if ((is_coco || self->format == WV_PACK_DRAGONDOS) &&
        wv_program_covers(program, (wv_range){WV_DOS_WORKSPACE, wv_lowest_free(self->format)})) {
        wv_buffer_print(source, " clra\n sta %s\n ldx #%s\n stx $010D\n",
                        is_coco ? "$FF40" : "$FF48", is_coco ? "$894C" : "$9D3D");
    }
    write_copies(source, self, from);
    // What a cartridge has in the I/O page is out of sight, and no setting for the chips.
    for (size_t i = 0; i < program->segment_count && !wv_program_is_cartridge(program); i++) {
        const wv_segment *each = &program->segments[i];
        for (uint32_t at = 0; at < each->size; at++) {
            if (each->address + at >= WV_IO_PAGE && each->address + at < WV_RETURN_ADDRESS) {
                wv_buffer_print(source, " lda #%u\n sta %" PRIu32 "\n", each->bytes[at],
                                each->address + at);
            }
        }
    }
    if (stack != 0) {
        wv_buffer_print(source, " lds #%" PRIu32 "\n", stack);
    }
    if (!wv_program_is_cartridge(program) &&
        !wv_program_covers(program, (wv_range){WV_UPPER_RAM, WV_CARTRIDGE_ADDRESS})) {
        wv_buffer_print(source, " andcc #$AF\n");
    }
    // With its stack gone, BASIC can only start again; and a cartridge would do so for ever.
    wv_buffer_print(source, " %s >%u\n", stack != 0 ? "jsr" : "jmp", program->entry);
    if (stack != 0) {
        wv_buffer_print(source, self->format == WV_PACK_CARTRIDGE ? " bra *\n" : " jmp [$FFFE]\n");
    }
}

static wv_status read_source(void *user, const char *path, void **bytes, size_t *size,
                             wv_error *error) {
    (void)path;
    const wv_buffer *source = user;
    *bytes = source->failed ? NULL : malloc(source->size);
    if (*bytes == NULL) {
        return wv_out_of_memory(error);
    }
    *size = source->size;
    memcpy(*bytes, source->data, *size);
    return WV_OK;
}

// Adds the bytes to `code`, and empties `source`.
static void assemble(wv_buffer *source, wv_buffer *code) {
    wv_assembly *assembly;
    if (wv_assemble("mover", &(wv_asm_options){.read = read_source, .user = source}, &assembly) ==
        WV_OK) {
        wv_buffer_append(code, assembly->segments->bytes, assembly->segments->size);
    } else {
        code->failed = true;
    }
    wv_assembly_free(assembly);
    free(source->data);
    *source = (wv_buffer){0};
}

static wv_status build(const plan *self, uint16_t lowest, wv_builder *builder, wv_buffer *code) {
    bool is_in_rom = self->format == WV_PACK_CARTRIDGE;
    uint32_t stack = 0;
    if (is_in_rom || wv_program_covers(self->program, (wv_range){WV_STACK_FLOOR, WV_UPPER_RAM})) {
        stack = find_room(self, (wv_range){TAPE_BUFFER, 0x7F32}, STACK_ROOM);
        if (stack == 0) {
            return wv_fail(builder->error, WV_ERROR_LIMIT, 0, "it leaves no room for a stack");
        }
        stack += STACK_ROOM;
    }
    wv_buffer source = {0};
    write_mover(&source, self, WV_DOS_WORKSPACE, WV_DOS_WORKSPACE, stack); // a trial, for its size
    assemble(&source, code);
    uint32_t mover_size = (uint32_t)code->size;
    code->size = 0;

    uint32_t first_step = is_in_rom ? 0 : FIRST_STEP_SIZE;
    uint32_t size = first_step + mover_size + self->total;
    uint32_t room =
        is_in_rom ? WV_IO_PAGE - WV_CARTRIDGE_ADDRESS : WV_STACK_FLOOR - (uint32_t)lowest;
    if (size > room) {
        return wv_fail(builder->error, WV_ERROR_LIMIT, 0,
                       "with the code that moves it into place it has %" PRIu32
                       " bytes, and %s %" PRIu32,
                       size, is_in_rom ? "a cartridge holds" : "BASIC can load", room);
    }
    uint32_t start = is_in_rom ? WV_CARTRIDGE_ADDRESS : WV_STACK_FLOOR - size;
    uint32_t home = is_in_rom
                        ? start
                        : find_room(self, (wv_range){TAPE_BUFFER, TAPE_BUFFER + 0x100}, mover_size);
    home = home != 0 ? home : find_room(self, (wv_range){TAPE_BUFFER, start}, mover_size);
    if (home == 0) {
        return wv_fail(builder->error, WV_ERROR_LIMIT, 0,
                       "it leaves no room for the code that moves it into place");
    }
    if (!is_in_rom) {
        wv_buffer_print(&source, " org %" PRIu32 "\n orcc #$50\n", start);
        write_copy(&source, start + first_step, (wv_range){home, home + mover_size}, false);
        wv_buffer_print(&source, " jmp >%" PRIu32 "\n", home);
        assemble(&source, code);
    }
    write_mover(&source, self, home, start + first_step + mover_size, stack);
    assemble(&source, code);
    for (size_t i = 0; i < self->run_count; i++) {
        wv_buffer_append(code, self->memory + self->runs[i].start,
                         self->runs[i].end - self->runs[i].start);
    }
    builder->program.entry = (uint16_t)start;
    return code->failed ? wv_out_of_memory(builder->error)
                        : wv_builder_add(builder, start, (wv_bytes){code->data, code->size});
}

wv_status wv_add_mover(const wv_program *program, wv_pack_format format, uint16_t lowest,
                       wv_program **moved, wv_error *error) {
    wv_builder builder = {.program.format = WV_FORMAT_RAW, .error = error};
    wv_buffer code = {0};
    plan *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return wv_builder_finish(&builder, wv_out_of_memory(error), moved);
    }
    self->program = program;
    self->format = format;
    wv_status status = find_runs(self) ? build(self, lowest, &builder, &code)
                                       : wv_fail(error, WV_ERROR_LIMIT, 0,
                                                 "it is in more than %d pieces", MAX_RUNS);
    free(code.data);
    free(self);
    return wv_builder_finish(&builder, status, moved);
}

static wv_status add_image(const wv_program *cartridge, wv_buffer *image, wv_error *error) {
    uint8_t *bytes = NULL;
    size_t size = 0;
    wv_status status = wv_program_cartridge_image(cartridge, &bytes, &size, error);
    wv_buffer_append(image, bytes, size);
    free(bytes);
    return status;
}

// An image is padded to the size of a ROM chip, since some emulators go by its size.
wv_status wv_pack_cartridge(const wv_program *program, wv_buffer *image, wv_error *error) {
    wv_program *moved = NULL;
    wv_status status = WV_OK;
    if (!wv_program_is_cartridge(program)) {
        status = wv_program_covers(program, (wv_range){WV_UPPER_RAM, WV_IO_PAGE})
                     ? wv_fail(error, WV_ERROR_LIMIT, 0,
                               "a cartridge starts at $C000, or is copied to RAM below $8000")
                     : wv_add_mover(program, WV_PACK_CARTRIDGE, 0, &moved, error);
    } else if (program->format != WV_FORMAT_CARTRIDGE && !program->entry_is_guessed &&
               program->entry != WV_CARTRIDGE_ADDRESS &&
               !(program->segments->size >= 2 && memcmp(program->segments->bytes, "DK", 2) == 0)) {
        status = wv_fail(
            error, WV_ERROR_INPUT, 0,
            "a real machine starts a cartridge at $C000, not at its entry, $%04X; put a JMP there",
            program->entry);
    }
    if (status == WV_OK) {
        status = moved != NULL ? wv_write_program(moved, WV_ASM_RAW, image, error)
                               : add_image(program, image, error);
    }
    wv_program_destroy(moved);
    size_t size = SMALLEST_CARTRIDGE;
    while (size < image->size) {
        size *= 2;
    }
    size_t gap = size - image->size;
    void *padding = wv_buffer_extend(image, gap);
    if (padding != NULL) {
        memset(padding, 0xFF, gap);
    }
    return status;
}
