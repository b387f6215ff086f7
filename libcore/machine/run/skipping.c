#include "machine/bus.h"

#include <string.h>

enum {
    // A try takes the host about as long as running this many cycles.
    CYCLES_PER_TRY = 160,
    FIRST_CREDIT = 3 * CYCLES_PER_TRY,
    MOST_CREDIT = 16 * CYCLES_PER_TRY,

    // Searches grow rare while they bring nothing.
    SHORTEST_SEARCH_INTERVAL = 1009,
    LONGEST_SEARCH_INTERVAL = 40000,
};

// NULL near I/O or a seam.
static const uint8_t *code_at(const wv_machine *m, size_t address) {
    size_t last = address + WV_LOOP_BYTES - 1;
    if (last >= WV_IO_START) {
        return NULL;
    }
    wv_page_base base = m->memory.map.read_base[address >> WV_PAGE_BITS];
    return base == m->memory.map.read_base[last >> WV_PAGE_BITS] ? wv_byte_at(base, address) : NULL;
}

// NULL if no such loop starts there now.
static wv_known_loop *loop_at(wv_machine *m, size_t head) {
    wv_known_loop *known = &m->skipping.known[(head ^ head >> 5) % WV_KNOWN_LOOPS];
    const uint8_t *bytes = code_at(m, head);
    if (bytes == NULL) {
        return NULL;
    }
    if (known->head == head && known->loop.count > 0 &&
        memcmp(known->bytes, bytes, WV_LOOP_BYTES) == 0) {
        return known;
    }
    wv_loop loop;
    if (!wv_loop_read(bytes, &loop)) {
        return NULL;
    }
    if (known->head != head) {
        wv_target_mark(&m->target, known->head, WV_MARK_LOOP, false);
        known->head = head;
        known->credit = 0;
    }
    known->loop = loop;
    memcpy(known->bytes, bytes, WV_LOOP_BYTES);
    return known;
}

void wv_search_for_loop(wv_machine *m) {
    wv_skipping *skipping = &m->skipping;
    skipping->searched_at = m->clock.cycles;
    skipping->search_interval = wv_earlier(
        skipping->search_interval * 9 / 8 + SHORTEST_SEARCH_INTERVAL, LONGEST_SEARCH_INTERVAL);
    size_t pc = m->cpu.pc;
    const uint8_t *bytes = code_at(m, pc);
    int back = bytes != NULL ? wv_loop_find_head(bytes) : -1;
    if (back < 0 || (size_t)back > pc) {
        return;
    }
    size_t head = pc - (size_t)back;
    wv_known_loop *known = loop_at(m, head);
    if (known != NULL && (m->target.marks[head] & WV_MARK_LOOP) == 0) {
        wv_target_mark(&m->target, head, WV_MARK_LOOP, true);
        known->credit = FIRST_CREDIT;
    }
}

void wv_skipping_note_read(wv_machine *m, size_t address) {
    wv_skipping *skipping = &m->skipping;
    bool reads_pins = address < WV_FIRST_DEVICE_ADDRESS && address % 2 == 0;
    skipping->has_read_pins |= reads_pins;
    skipping->io_reads++;
    skipping->steady_until = wv_earlier(skipping->steady_until, wv_bus_steady_until(m, address));
}

static unsigned counter_value(const wv_processor *cpu, unsigned number) {
    enum { D, A = 8, B };
    switch (number) {
    case D:
        return cpu->a << 8 | cpu->b;
    case A:
        return cpu->a;
    case B:
        return cpu->b;
    default:
        return cpu->index[number - 1];
    }
}

static void add_to_counter(wv_processor *cpu, unsigned number, unsigned addend) {
    enum { D, A = 8, B };
    unsigned sum = counter_value(cpu, number) + addend;
    if (number == D || number == A) {
        cpu->a = (uint8_t)(number == D ? sum >> 8 : sum);
    }
    if (number == D || number == B) {
        cpu->b = (uint8_t)sum;
    }
    if (number != D && number < A) {
        cpu->index[number - 1] = (uint16_t)sum;
    }
}

typedef struct turn {
    wv_step steps[WV_LONGEST_LOOP];
    uint64_t cycles, ticks;
    uint64_t like_turns; // that are sure to follow, as far as the counters go
} turn;

// False if the CPU did anything but go once round the loop.
static bool watch_turn(wv_machine *m, const wv_known_loop *known, turn *seen) {
    const wv_loop *loop = &known->loop;
    wv_clock start = m->clock;
    seen->like_turns = UINT64_MAX;
    for (size_t i = 0; i < loop->count; i++) {
        const wv_loop_instruction *instruction = &loop->instructions[i];
        size_t pc = m->cpu.pc;
        if (m->clock.ticks >= m->slice.end || pc != known->head + instruction->offset ||
            (m->target.marks[pc] & WV_TRAP_EXECUTE) != 0) {
            return false;
        }
        if (instruction->counter != WV_NO_COUNTER) {
            unsigned value = counter_value(&m->cpu, instruction->counter);
            seen->like_turns = wv_earlier(seen->like_turns, wv_loop_like_turns(instruction, value));
        }
        wv_run_observed_step(m, &seen->steps[i]);
        if (seen->steps[i].kind != WV_STEP_INSTRUCTION) {
            return false;
        }
    }
    seen->cycles = m->clock.cycles - start.cycles;
    seen->ticks = m->clock.ticks - start.ticks;
    return m->cpu.pc == known->head;
}

// All but one of those that are sure to be alike, and to end before anything else happens.
static uint64_t turns_to_skip(const wv_machine *m, const wv_loop *loop, const turn *seen) {
    const wv_skipping *skipping = &m->skipping;

    // A turn takes the same ticks again if it leaves the SAM's grid as it found it.
    bool is_periodic = seen->ticks % WV_TICKS_PER_CYCLE == 0 || seen->ticks == seen->cycles * 8;

    // Reading a PIA's pins clears a flag, which another read might see.
    if (seen->ticks == 0 || !is_periodic || (skipping->has_read_pins && skipping->io_reads > 1)) {
        return 0;
    }
    for (size_t i = 0; i < loop->count && m->target.meter != NULL; i++) {
        if (!wv_meter_can_repeat(m->target.meter, &seen->steps[i])) {
            return 0;
        }
    }
    uint64_t limit = wv_earlier(m->slice.end, skipping->steady_until);
    limit = wv_interrupts_quiet_until(&m->interrupts, m->cpu.masks, limit);
    uint64_t room = limit > m->clock.ticks ? (limit - 1 - m->clock.ticks) / seen->ticks : 0;
    uint64_t turns = wv_earlier(room, seen->like_turns);
    return turns > 0 ? turns - 1 : 0;
}

static void skip_turns(wv_machine *m, const wv_loop *loop, const turn *seen, uint64_t turns) {
    m->clock.cycles += turns * seen->cycles;
    m->clock.ticks += turns * seen->ticks;
    m->clock.previous_ticks += turns * seen->ticks;
    for (size_t i = 0; i < loop->count; i++) {
        const wv_loop_instruction *instruction = &loop->instructions[i];
        if (instruction->takes_step) {
            add_to_counter(&m->cpu, instruction->counter,
                           (unsigned)turns * (unsigned)instruction->step);
        }
        if (m->target.meter != NULL) {
            wv_meter_repeat(m->target.meter, &seen->steps[i], turns);
        }
    }
    m->skipping.rest_length = 3 * seen->cycles;
}

// Returns the cycles that it skipped.
static uint64_t try_loop(wv_machine *m, const wv_known_loop *known) {
    wv_skipping *skipping = &m->skipping;
    skipping->has_read_pins = false;
    skipping->io_reads = 0;
    skipping->steady_until = WV_NEVER;
    skipping->is_watching = true;
    turn seen;
    bool went_round = watch_turn(m, known, &seen);
    skipping->is_watching = false;
    uint64_t turns = went_round ? turns_to_skip(m, &known->loop, &seen) : 0;
    if (turns == 0) {
        return 0;
    }
    skip_turns(m, &known->loop, &seen, turns);
    return turns * seen.cycles;
}

void wv_skip_loop(wv_machine *m) {
    wv_skipping *skipping = &m->skipping;
    size_t head = m->cpu.pc;
    skipping->rest_length = CYCLES_PER_TRY / 4;
    wv_known_loop *known = loop_at(m, head);
    if (known != NULL) {
        int32_t gain = (int32_t)wv_earlier(try_loop(m, known), MOST_CREDIT) - CYCLES_PER_TRY;
        known->credit = known->credit + gain < MOST_CREDIT ? known->credit + gain : MOST_CREDIT;
        if (gain > 0) {
            skipping->search_interval =
                wv_earlier(skipping->search_interval, LONGEST_SEARCH_INTERVAL / 4);
        }
    }
    if (known == NULL || known->credit < 0) {
        wv_target_mark(&m->target, head, WV_MARK_LOOP, false);
    }
    skipping->rest_from = m->clock.cycles;
}
