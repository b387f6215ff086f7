#include "engine/rig.h"

#include <wyvern/launch.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STACK = 0x7F00,
    LONGEST_CALL = 2000000,
};

static const char MAIN_SOURCE[] = "rig.asm";

static rig create(wv_model model, const char *rom) {
    rig bench = {.rom = wv_rom_find(rom), .seed = 1};
    assert_non_null(bench.rom);
    assert_int_equal(wv_machine_create(model, &bench.machine), WV_OK);
    return bench;
}

rig rig_open(wv_model model, const char *rom) {
    rig bench = create(model, rom);
    wv_boot(bench.machine);
    assert_int_equal(
        wv_machine_set_cartridge(bench.machine, bench.rom->bytes, bench.rom->size, false), WV_OK);
    wv_registers registers = rig_junk(&bench);
    wv_machine_set_registers(bench.machine, &registers);
    return bench;
}

rig rig_open_engine(wv_model model) {
    rig bench = rig_open(model, "engine");
    wv_registers registers = rig_junk(&bench);
    rig_call(&bench, "engine_init", &registers);
    return bench;
}

rig rig_open_demo(wv_model model, const char *name) {
    rig bench = create(model, name);
    wv_error error;
    assert_int_equal(wv_launch_demo(bench.machine, name, &error), WV_OK);
    return bench;
}

void rig_close(rig *bench) {
    wv_machine_destroy(bench->machine);
    wv_assembly_free(bench->loaded);
    wv_assembly_free(bench->engine);
    *bench = (rig){0};
}

typedef struct main_source {
    uint16_t address;
    const char *text;
} main_source;

static wv_status read_source(void *user, const char *path, void **bytes, size_t *size,
                             wv_error *error) {
    const main_source *source = user;
    if (strcmp(path, MAIN_SOURCE) == 0) {
        size_t room = strlen(source->text) + sizeof " org 65535\n";
        *bytes = malloc(room);
        assert_non_null(*bytes);
        *size = (size_t)snprintf(*bytes, room, " org %u\n%s", source->address, source->text);
        return WV_OK;
    }
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        *error = (wv_error){.message = "no such file"};
        return WV_ERROR_INPUT;
    }
    fclose(file);
    *bytes = test_read_file(path, size);
    return WV_OK;
}

static wv_assembly *assemble(uint16_t address, const char *source) {
    static const char *const folders[] = {SOURCE_DIR "/roms", SOURCE_DIR "/roms/multiplex"};
    wv_asm_options options = {.read = read_source,
                              .user = &(main_source){address, source},
                              .include_paths = folders,
                              .include_path_count = COUNT_OF(folders)};
    wv_assembly *assembly = NULL;
    if (wv_assemble(MAIN_SOURCE, &options, &assembly) != WV_OK) {
        const wv_asm_diagnostic *first = assembly->diagnostics;
        fail_msg("%s:%u: %s", first->file, (unsigned)first->line, first->message);
    }
    return assembly;
}

rig rig_open_mode(wv_screen_mode mode) {
    if (mode == WV_SCREEN_128X96) {
        return rig_open_engine(WV_DRAGON32);
    }
    char source[512];
    snprintf(source, sizeof source,
             "USE_%s equ 1\nUSE_STILL equ 1\nUSE_SAVE_UNDER equ 1\nUSE_MAP equ 1\nUSE_TEXT equ 1\n"
             "USE_SPRITES equ 1\nUSE_PRESHIFT equ 1\nUSE_COLLISION equ 1\nPOOL_SPRITES equ 25\n"
             " include \"engine/definitions.inc\"\n include \"engine/engine_modules.inc\"\n",
             mode == WV_SCREEN_128X192 ? "128X192" : "256X192");
    rig bench = rig_open(WV_DRAGON32, "engine");
    bench.mode = mode;
    bench.engine = assemble(bench.rom->address, source);
    assert_int_equal(bench.engine->segment_count, 1);
    const wv_asm_segment *code = bench.engine->segments;
    assert_int_equal(wv_machine_set_cartridge(bench.machine, code->bytes, code->size, false),
                     WV_OK);
    wv_registers registers = rig_junk(&bench);
    rig_call(&bench, "engine_init", &registers);
    return bench;
}

void rig_assemble(rig *bench, uint16_t address, const char *source) {
    wv_assembly_free(bench->loaded);
    bench->loaded = assemble(address, source);
    for (size_t index = 0; index < bench->loaded->segment_count; index++) {
        const wv_asm_segment *segment = &bench->loaded->segments[index];
        assert_int_equal(
            wv_machine_load_ram(bench->machine, segment->address, segment->bytes, segment->size),
            WV_OK);
    }
}

static const wv_asm_symbol *find_symbol(const wv_assembly *assembly, const char *name) {
    for (size_t index = 0; assembly != NULL && index < assembly->symbol_count; index++) {
        if (strcmp(assembly->symbols[index].name, name) == 0) {
            return &assembly->symbols[index];
        }
    }
    return NULL;
}

uint16_t rig_symbol(const rig *bench, const char *name) {
    const wv_asm_symbol *symbol =
        find_symbol(bench->engine != NULL ? bench->engine : bench->rom->assembly, name);
    symbol = symbol != NULL ? symbol : find_symbol(bench->loaded, name);
    if (symbol == NULL) {
        fail_msg("there is no symbol %s", name);
        return 0;
    }
    return (uint16_t)symbol->value;
}

uint16_t rig_word(const rig *bench, uint16_t address) {
    return (uint16_t)(wv_peek(bench->machine, address) << 8 |
                      wv_peek(bench->machine, (uint16_t)(address + 1)));
}

void rig_set_word(rig *bench, uint16_t address, uint16_t value) {
    wv_poke(bench->machine, address, (uint8_t)(value >> 8));
    wv_poke(bench->machine, (uint16_t)(address + 1), (uint8_t)value);
}

wv_registers rig_junk(rig *bench) {
    wv_registers registers = wv_machine_registers(bench->machine);
    set_d(&registers, (uint16_t)test_random(&bench->seed));
    registers.x = (uint16_t)test_random(&bench->seed);
    registers.y = (uint16_t)test_random(&bench->seed);
    registers.u = (uint16_t)test_random(&bench->seed);
    registers.cc = (uint8_t)test_random(&bench->seed) | WV_CC_I | WV_CC_F;
    registers.dp = 0;
    registers.s = STACK;
    return registers;
}

uint64_t rig_call_at(rig *bench, uint16_t routine, wv_registers *registers) {
    uint64_t cycles = 0;
    wv_machine_set_registers(bench->machine, registers);
    wv_stop stop = wv_call(bench->machine, routine, LONGEST_CALL, &cycles);
    *registers = wv_machine_registers(bench->machine);
    if (stop != WV_STOP_RETURNED) {
        fail_msg("the routine at $%04X did not return: stop %d at $%04X", routine, (int)stop,
                 registers->pc);
    }
    return cycles;
}

uint64_t rig_call(rig *bench, const char *routine, wv_registers *registers) {
    return rig_call_at(bench, rig_symbol(bench, routine), registers);
}
