#include "machine/machine.h"

#include <stdlib.h>

wv_status wv_machine_create(wv_model model, wv_machine **machine) {
    *machine = NULL;
    if (wv_timing_of(model) == NULL) {
        return WV_ERROR_ARGUMENT;
    }
    wv_machine *m = calloc(1, sizeof *m);
    if (m == NULL) {
        return WV_ERROR_MEMORY;
    }
    m->model = model;
    m->timing = wv_timing_of(model);
    for (unsigned port = 0; port < 2; port++) {
        m->inputs.joysticks[port] = (wv_joystick){WV_JOYSTICK_CENTRE, WV_JOYSTICK_CENTRE, false};
    }
    wv_machine_init_target(m);
    m->devices.firing = m->devices.tape_changes = m->devices.next_timer = WV_NEVER;
    wv_interrupts_init(&m->interrupts);
    wv_memory_init(m);
    wv_sam_decode(m);
    wv_video_init(m);
    wv_machine_reset(m);
    *machine = m;
    return WV_OK;
}

void wv_machine_destroy(wv_machine *m) {
    if (m != NULL) {
        free(m->memory.banks);
    }
    free(m);
}

void wv_machine_reset(wv_machine *m) {
    wv_target_will_move(&m->target);
    wv_video_catch_up(m);
    wv_sam_set_bits(m, 0);
    wv_memory_select_bank(m, 0);
    wv_pia_reset(m);
    m->inputs.acia_command = 0;
    m->inputs.acia_control = 0;
    m->interrupts.nmi_edge = WV_NEVER;
    m->target.call.is_open = false;
    wv_devices_reset(m);
    wv_processor_reset(&m->cpu, (uint16_t)(wv_peek(m, 0xFFFE) << 8 | wv_peek(m, 0xFFFF)));
    wv_target_moved(&m->target, WV_MOVE_RESET);
}

wv_model wv_machine_model(const wv_machine *m) {
    return m->model;
}

uint64_t wv_machine_cycles(const wv_machine *m) {
    return m->clock.cycles;
}

uint64_t wv_machine_ticks(const wv_machine *m) {
    return m->clock.ticks;
}

wv_beam wv_machine_beam(const wv_machine *m) {
    return wv_beam_at(m->model, m->clock.ticks);
}

wv_cpu_state wv_machine_cpu_state(const wv_machine *m) {
    return (wv_cpu_state)m->cpu.state;
}

wv_registers wv_machine_registers(const wv_machine *m) {
    return wv_processor_registers(&m->cpu);
}

wv_chips wv_machine_chips(const wv_machine *m) {
    wv_chips chips = {.sam = m->sam.bits};
    for (wv_side side = 0; side < WV_PIA_SIDES; side++) {
        const wv_pia_side *pia = &m->pia[side];
        chips.pia[side / 2][side % 2] = (wv_pia_registers){wv_pia_read_control(pia, m->clock.ticks),
                                                           pia->direction, pia->output};
    }
    return chips;
}
