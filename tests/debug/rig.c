#include "debug/rig.h"

#include <stdlib.h>
#include <string.h>

enum { RAM_SIZE = 0x10000, SET_MEMORY_SIZE = 0xFFDD };

static wv_status read_source(void *source, const char *path, void **bytes, size_t *size,
                             wv_error *error) {
    (void)path;
    (void)error;
    *size = strlen(source);
    *bytes = malloc(*size);
    assert_non_null(*bytes);
    memcpy(*bytes, source, *size);
    return WV_OK;
}

void rig_assemble(rig *self, const char *source, uint8_t *image, uint16_t base) {
    wv_assembly *assembly;
    wv_asm_options options = {.read = read_source, .user = (void *)source};
    if (wv_assemble("game.asm", &options, &assembly) != WV_OK) {
        fail_msg("line %u: %s", (unsigned)assembly->diagnostics[0].line,
                 assembly->diagnostics[0].message);
    }
    for (size_t i = 0; i < assembly->segment_count; i++) {
        const wv_asm_segment *segment = &assembly->segments[i];
        if (image == NULL) {
            wv_machine_load_ram(self->machine, segment->address, segment->bytes, segment->size);
        } else {
            memcpy(image + (segment->address - base), segment->bytes, segment->size);
        }
    }
    assert_int_equal(wv_symbols_add_assembly(self->symbols, assembly), WV_OK);
    wv_assembly_free(assembly);
}

static void load(rig *self, const char *source) {
    assert_int_equal(wv_symbols_create(&self->symbols), WV_OK);
    rig_assemble(self, source, self->ram, 0);
    wv_registers registers = {
        .pc = (uint16_t)rig_value(self, "start"), .s = 0x0400, .cc = WV_CC_F | WV_CC_I};
    wv_target_set_registers(self->target, &registers);
}

rig rig_on_machine(const char *source) {
    rig self = {0};
    assert_int_equal(wv_machine_create(WV_DRAGON64, &self.machine), WV_OK);
    wv_poke(self.machine, SET_MEMORY_SIZE, 0);
    self.target = wv_machine_target(self.machine);
    load(&self, source);
    return self;
}

static uint8_t read_nothing(void *context, uint16_t address) {
    (void)context;
    (void)address;
    return 0;
}

static void write_nothing(void *context, uint16_t address, uint8_t value) {
    (void)context;
    (void)address;
    (void)value;
}

rig rig_on_cpu(const char *source) {
    rig self = {.ram = calloc(RAM_SIZE, 1)};
    assert_non_null(self.ram);
    assert_int_equal(wv_cpu_create(&(wv_bus){NULL, read_nothing, write_nothing}, &self.cpu), WV_OK);
    assert_int_equal(wv_cpu_set_memory(self.cpu, self.ram, RAM_SIZE, NULL, 0), WV_OK);
    assert_int_equal(wv_cpu_map(self.cpu, 0, RAM_SIZE, WV_MEMORY_RAM, 0), WV_OK);
    self.target = wv_cpu_target(self.cpu);
    load(&self, source);
    return self;
}

void rig_close(rig *self) {
    wv_debugger_destroy(self->debugger);
    wv_machine_destroy(self->machine);
    wv_cpu_destroy(self->cpu);
    wv_symbols_destroy(self->symbols);
    free(self->ram);
}

int64_t rig_value(const rig *self, const char *expression) {
    int64_t value;
    wv_error error;
    if (wv_evaluate(self->symbols, self->target, expression, &value, &error) != WV_OK) {
        fail_msg("%s: %s", expression, error.message);
    }
    return value;
}

void rig_debug(rig *self, wv_debugger_options options) {
    options.symbols = self->symbols;
    assert_int_equal(wv_debugger_create(self->target, &options, &self->debugger), WV_OK);
}

uint32_t rig_break(const rig *self, unsigned traps, const char *text) {
    uint32_t id;
    wv_error error;
    if (wv_debugger_add_breakpoint_text(self->debugger, traps, text, &id, &error) != WV_OK) {
        fail_msg("%s: %s", text, error.message);
    }
    return id;
}

void rig_run_to(const rig *self, const char *place) {
    uint32_t id = rig_break(self, WV_TRAP_EXECUTE, place);
    assert_int_equal(wv_debugger_run(self->debugger, 100).breakpoint, id);
    wv_debugger_remove_breakpoint(self->debugger, id);
}

wv_pause rig_step(const rig *self, wv_goal goal, wv_step_size size) {
    wv_debugger_aim(self->debugger, goal, size);
    return wv_debugger_run(self->debugger, 100);
}
