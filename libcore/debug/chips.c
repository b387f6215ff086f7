// The SAM, the VDG and the PIAs in words.
#include "support/compiler.h"

#include <wyvern/inspect.h>

#include <stdarg.h>
#include <stdio.h>

// Bits of a PIA's control register.
enum {
    C1_INTERRUPTS = 0x01,
    C1_RISING = 0x02,
    SELECTS_DATA = 0x04,
    C2_HIGH = 0x08,
    C2_DRIVEN = 0x30,
    C1_FLAG = 0x80,
};

typedef struct fact_list {
    wv_chip_fact *next;
    const char *chip;
} fact_list;

WV_PRINTF(3, 4) static void add(fact_list *list, const char *name, const char *format, ...) {
    wv_chip_fact *fact = list->next++;
    *fact = (wv_chip_fact){.chip = list->chip, .name = name};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fact->value, sizeof fact->value, format, arguments);
    va_end(arguments);
}

static void describe_sam(fact_list *list, unsigned sam) {
    static const char *const rows[] = {"32 bytes for 12 lines",  "16 bytes for 3 lines",
                                       "32 bytes for 3 lines",   "16 bytes for 2 lines",
                                       "32 bytes for 2 lines",   "16 bytes for each line",
                                       "32 bytes for each line", "no rows (DMA)"};
    static const char *const rates[] = {"slow", "fast outside RAM", "fast", "fast"};
    static const char *const sizes[] = {"4K", "16K", "64K", "64K"};
    list->chip = "SAM";
    add(list, "screen", "$%04X", (sam >> 3 & 0x7F) * 512);
    add(list, "rows", "%s (V=%u)", rows[sam & 7], sam & 7);
    add(list, "rate", "%s (R=%u)", rates[sam >> 11 & 3], sam >> 11 & 3);
    add(list, "map", "%s",
        sam >> 15       ? "all RAM"
        : sam >> 10 & 1 ? "the upper 32K of RAM, then ROM"
                        : "RAM, then ROM");
    add(list, "RAM chips", "%s (M=%u)", sizes[sam >> 13 & 3], sam >> 13 & 3);
}

static void describe_vdg(fact_list *list, unsigned lines) {
    static const char *const modes[] = {"64x64 in 4 colours (CG1)",   "128x64 in 2 colours (RG1)",
                                        "128x64 in 4 colours (CG2)",  "128x96 in 2 colours (RG2)",
                                        "128x96 in 4 colours (CG3)",  "128x192 in 2 colours (RG3)",
                                        "128x192 in 4 colours (CG6)", "256x192 in 2 colours (RG6)"};
    static const char *const colours[][2] = {
        {"green text", "orange text"},
        {"green, yellow, blue, red", "buff, cyan, magenta, orange"},
        {"black, green", "black, buff"}};
    bool is_graphics = lines & 0x80;
    unsigned mode = lines >> 4 & 7;
    unsigned css = lines >> 3 & 1;
    list->chip = "VDG";
    add(list, "mode", "%s",
        is_graphics ? modes[mode]
        : mode & 1  ? "text and semigraphics 6"
                    : "text and semigraphics 4");
    add(list, "colours", "%s (CSS=%u)", colours[is_graphics ? 1 + (mode & 1) : 0][css], css);
}

static void describe_port(fact_list *list, const char *name, wv_pia_registers side) {
    add(list, name, "holds $%02X, drives $%02X%s", side.output, side.direction,
        side.control & SELECTS_DATA ? "" : ", direction selected");
}

static void describe_edge(fact_list *list, const char *name, const char *line, unsigned control) {
    add(list, name, "%s %s as it %s%s", line, control & C1_INTERRUPTS ? "on" : "off",
        control & C1_RISING ? "rises" : "falls", control & C1_FLAG ? ", flag set" : "");
}

// A line that the PIA does not drive is pulled high.
static bool c2_of(wv_pia_registers side) {
    return (side.control & C2_DRIVEN) != C2_DRIVEN || (side.control & C2_HIGH) != 0;
}

void wv_describe_chips(const wv_machine *machine, wv_chip_fact facts[WV_CHIP_FACTS]) {
    static const char *const sticks[] = {"right X", "right Y", "left X", "left Y"};
    static const char *const sources[] = {"the DAC", "the tape", "the cartridge", "nothing"};
    wv_chips chips = wv_machine_chips(machine);
    const wv_pia_registers *first = chips.pia[0];
    const wv_pia_registers *second = chips.pia[1];
    unsigned selected = (unsigned)c2_of(first[1]) << 1 | c2_of(first[0]);
    fact_list list = {.next = facts};
    describe_sam(&list, chips.sam);
    describe_vdg(&list, second[1].output & second[1].direction);

    list.chip = "PIA0";
    describe_edge(&list, "line sync", "IRQ", first[0].control);
    describe_edge(&list, "field sync", "IRQ", first[1].control);
    add(&list, "joystick", "%s", sticks[selected]);
    describe_port(&list, "key rows", first[0]);
    describe_port(&list, "key columns", first[1]);
    add(&list, "control", "$FF01 is $%02X, $FF03 is $%02X", first[0].control, first[1].control);

    list.chip = "PIA1";
    describe_edge(&list, "cartridge", "FIRQ", second[1].control);
    describe_edge(&list, wv_machine_model(machine) == WV_COCO2 ? "carrier" : "printer", "FIRQ",
                  second[0].control);
    add(&list, "sound", "%s, from %s; the DAC is at %d", c2_of(second[1]) ? "on" : "off",
        sources[selected], second[0].output >> 2);
    add(&list, "tape motor", "%s", c2_of(second[0]) ? "on" : "off");
    describe_port(&list, "DAC port", second[0]);
    describe_port(&list, "VDG port", second[1]);
    add(&list, "control", "$FF21 is $%02X, $FF23 is $%02X", second[0].control, second[1].control);
}
