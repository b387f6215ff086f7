#include "machine/video/counter.h"

#define CARRIES(divisor) (0xFFF / ((1 << (divisor)) - 1))
#define MODE(x, y, cleared, most)                                                                  \
    { x, y, CARRIES(x), CARRIES(y), cleared, most }

const wv_counter_mode wv_counter_modes[8] = {
    MODE(1, 12, 0x1F, 3), MODE(3, 1, 0x0F, 16), MODE(1, 3, 0x1F, 11), MODE(2, 1, 0x0F, 24),
    MODE(1, 2, 0x1F, 16), MODE(1, 1, 0x0F, 48), MODE(1, 1, 0x1F, 32), MODE(1, 1, 0x00, 42),
};

// A divisor of 0 stands for ground.
static bool divider_output(unsigned divisor, unsigned count, bool input) {
    switch (divisor) {
    case 0:
        return false;
    case 1:
        return input;
    case 12:
        return count >= 6;
    default:
        return count % divisor == divisor - 1;
    }
}

// What the selector passes through on its way between two dividers, as Ciaran Anscomb found on
// real machines.
static unsigned passing_divisor(unsigned from, unsigned to, bool is_y) {
    unsigned pair = from * to;
    if (pair == (is_y ? 3 * 12 : 2 * 3)) {
        return 0;
    }
    return pair == 2 * 12 ? 1 : to;
}

// Switching from an output that is high to one that is low clocks the next stage.
static bool switch_clocks(unsigned from, unsigned to, unsigned count, bool input, bool is_y) {
    bool before = divider_output(from, count, input);
    bool between = divider_output(passing_divisor(from, to, is_y), count, input);
    bool after = divider_output(to, count, input);
    return (before && !between) || (between && !after);
}

void wv_counter_change_mode(wv_counter *counter, unsigned old_mode, unsigned new_mode) {
    const wv_counter_mode *from = &wv_counter_modes[old_mode];
    const wv_counter_mode *to = &wv_counter_modes[new_mode];
    if (switch_clocks(from->y_divisor, to->y_divisor, counter->y_count,
                      (counter->address & 0x10) != 0, true)) {
        counter->address = (uint16_t)(counter->address + 0x20);
    }
    if (switch_clocks(from->x_divisor, to->x_divisor, counter->x_count,
                      (counter->address & 0x08) != 0, false)) {
        wv_counter_toggle_bit4(counter, to);
    }
}
