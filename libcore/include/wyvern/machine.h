// A whole Dragon or CoCo: 6809, SAM, VDG and two PIAs.
//
//     wv_machine *machine;
//     if (wv_machine_create(WV_DRAGON32, &machine) != WV_OK) { ... }
//     wv_machine_set_rom(machine, rom, rom_size);
//     wv_machine_reset(machine);
//     wv_run_fields(machine, 50);
//     const uint8_t *frame = wv_machine_frame(machine); // from <wyvern/video.h>
//     wv_machine_destroy(machine);
//
// Machines share nothing, so each may run on its own thread. Running allocates nothing, and the
// same program and input give the same bytes on every host.
#ifndef WYVERN_MACHINE_H
#define WYVERN_MACHINE_H

#include <wyvern/cpu.h>

typedef struct wv_machine wv_machine;

// Models and time

typedef enum wv_model {
    WV_DRAGON32,
    WV_DRAGON64,
    WV_COCO2,
    WV_MODEL_COUNT,
} wv_model;

// Time is counted in ticks of the crystal, so that every SAM rate is a whole number.
enum {
    WV_TICKS_PER_CYCLE = 16, // at the SAM's slow rate; a fast cycle takes 8
    WV_TICKS_PER_LINE = 912,
    WV_TICKS_PER_PIXEL = 2,
    WV_FIRST_PIXEL_TICK = 254, // of a line, for the picture's leftmost pixel
};

// A field starts as FS falls, at the end of the picture. Its last 192 lines show the next picture.
typedef struct wv_model_info {
    const char *name; // "dragon32", "dragon64" or "coco2"
    uint32_t ram_size;
    uint32_t ticks_per_second;
    uint32_t ticks_per_field;
    uint16_t lines_per_field;
    uint16_t first_picture_line;
} wv_model_info;

// Static data, or NULL if there is no such model.
WV_API const wv_model_info *wv_model_describe(wv_model model);

typedef struct wv_beam {
    uint64_t field; // whole fields since the machine was created
    uint16_t line;  // since FS fell
    uint16_t tick;  // since HS fell
} wv_beam;

WV_API wv_beam wv_beam_at(wv_model model, uint64_t ticks);

// Life cycle

// The caller owns the machine. Its RAM is zero and it has no ROM yet.
WV_API wv_status wv_machine_create(wv_model model, wv_machine **machine);
WV_API void wv_machine_destroy(wv_machine *machine);
WV_API wv_model wv_machine_model(const wv_machine *machine);

typedef enum wv_ram_fill {
    WV_RAM_PATTERN, // runs of $00 and $FF, as in XRoar and much as in a machine just switched on
    WV_RAM_ZERO,
    WV_RAM_RANDOM, // noise that depends on the seed alone
} wv_ram_fill;

// Fills all of RAM. Zeros hide a program's use of memory that it never set.
WV_API void wv_machine_fill_ram(wv_machine *machine, wv_ram_fill fill, uint32_t seed);

enum { WV_ROM_SIZE = 0x4000, WV_CARTRIDGE_ADDRESS = 0xC000, WV_MAX_CARTRIDGE_SIZE = 0x40000 };

// Copies the system ROM: 16 KiB for $8000, or 8 KiB for $A000, or on the Dragon 64 32 KiB, of which
// the second half is the 64K-mode ROM. Any other size is WV_ERROR_INPUT.
WV_API wv_status wv_machine_set_rom(wv_machine *machine, const uint8_t *bytes, size_t size);

// Copies a cartridge to $C000; a size of 0 unplugs it. One that autostarts pulses the CART line.
// One of up to 2, 4 or 8 KiB repeats at that interval. One of more than 16 KiB has banks of that
// size, chosen by a write to $FF40. Past WV_MAX_CARTRIDGE_SIZE it is WV_ERROR_LIMIT.
WV_API wv_status wv_machine_set_cartridge(wv_machine *machine, const uint8_t *bytes, size_t size,
                                          bool autostart);

// Locks the CPU up, with PC at the target, when code outside the system ROM calls or jumps to an
// address in it that is no entry, or returns to one that follows no extended JSR either. `entries`
// has a bit for each address from $8000, low bit first, and is copied. NULL ends this, and so does
// another ROM. It belongs to the host, as a breakpoint does.
WV_API void wv_machine_guard_rom(wv_machine *machine, const uint8_t *entries);

// The reset button: RAM, the clock and the beam carry on.
WV_API void wv_machine_reset(wv_machine *machine);

// Running. Each call stops between two instructions, at the first chance once its time is up.

typedef enum wv_stop {
    WV_STOP_DONE,       // it ran for as long as asked
    WV_STOP_RETURNED,   // the routine of wv_begin_call returned
    WV_STOP_LOCKED,     // the CPU is locked up; PC is at the opcode, and time stands still
    WV_STOP_BREAKPOINT, // PC is at the breakpoint; the next run goes on past it
    WV_STOP_WATCHPOINT, // see wv_last_watch_hit
    WV_STOP_REQUESTED,  // a callback called wv_request_stop
} wv_stop;

WV_API wv_stop wv_run_cycles(wv_machine *machine, uint64_t cycles);
WV_API wv_stop wv_run_until(wv_machine *machine, uint64_t ticks);
WV_API wv_stop wv_run_lines(wv_machine *machine, uint32_t lines);   // to the start of a line
WV_API wv_stop wv_run_fields(wv_machine *machine, uint32_t fields); // to the start of a field

// One instruction or interrupt entry. In SYNC or CWAI it waits, at most to the end of the field.
WV_API wv_stop wv_run_instruction(wv_machine *machine);

// Pushes WV_RETURN_ADDRESS on S and sets PC to `routine`, in no time. The run in which control
// reaches that address stops with WV_STOP_RETURNED, and PC is then put back as it was.
enum { WV_RETURN_ADDRESS = 0xFFE0 };
WV_API void wv_begin_call(wv_machine *machine, uint16_t routine);

// wv_begin_call, then wv_run_cycles. `cycles` receives the time from the routine's first cycle
// through its return, interrupts included, and may be NULL.
WV_API wv_stop wv_call(wv_machine *machine, uint16_t routine, uint64_t max_cycles,
                       uint64_t *cycles);

// State

// Since the machine was created. In a callback, they include the current cycle.
WV_API uint64_t wv_machine_cycles(const wv_machine *machine);
WV_API uint64_t wv_machine_ticks(const wv_machine *machine);
WV_API wv_beam wv_machine_beam(const wv_machine *machine);

WV_API wv_cpu_state wv_machine_cpu_state(const wv_machine *machine);
WV_API wv_registers wv_machine_registers(const wv_machine *machine);

// Arms NMI, as loading S does. A new PC ends a wait or a lock-up.
WV_API void wv_machine_set_registers(wv_machine *machine, const wv_registers *registers);

// What the CPU would read, with no side effect. wv_peek_bytes wraps at $FFFF.
WV_API uint8_t wv_peek(const wv_machine *machine, uint16_t address);
WV_API void wv_peek_bytes(const wv_machine *machine, uint16_t address, uint8_t *bytes, size_t size);

// A write as the CPU would make it, in no time: I/O responds, and ROM stays as it is.
WV_API void wv_poke(wv_machine *machine, uint16_t address, uint8_t value);

// Where in RAM the SAM now sends a CPU address, or -1 for ROM and I/O.
WV_API int32_t wv_ram_address(const wv_machine *machine, uint16_t address);

// A byte by its address in RAM, whatever the SAM maps.
WV_API uint8_t wv_peek_ram(const wv_machine *machine, uint16_t ram_address);
WV_API void wv_peek_ram_bytes(const wv_machine *machine, uint16_t ram_address, uint8_t *bytes,
                              size_t size); // it wraps at the end of RAM

// Copies into RAM by its own addresses, whatever the SAM maps. Past the model's RAM it writes
// nothing and gives WV_ERROR_LIMIT.
WV_API wv_status wv_machine_load_ram(wv_machine *machine, uint32_t address, const uint8_t *bytes,
                                     size_t size);

// The registers of the SAM and the PIAs, with no side effect.
typedef struct wv_pia_registers {
    uint8_t control; // as it reads, with the flags in bits 7 and 6
    uint8_t direction, output;
} wv_pia_registers;

typedef struct wv_chips {
    uint16_t sam;               // from V0 in bit 0 to TY in bit 15
    wv_pia_registers pia[2][2]; // PIA0 and PIA1, each with side A and side B
} wv_chips;

WV_API wv_chips wv_machine_chips(const wv_machine *machine);

// Input

// In the order of the Dragon's matrix. The machine wires them as its model does.
typedef enum wv_key {
    WV_KEY_0, // digit n is WV_KEY_0 + n
    WV_KEY_COLON = 10,
    WV_KEY_SEMICOLON,
    WV_KEY_COMMA,
    WV_KEY_MINUS,
    WV_KEY_PERIOD,
    WV_KEY_SLASH,
    WV_KEY_AT,
    WV_KEY_A, // the letters follow in order
    WV_KEY_UP = WV_KEY_A + 26,
    WV_KEY_DOWN,
    WV_KEY_LEFT,
    WV_KEY_RIGHT,
    WV_KEY_SPACE,
    WV_KEY_ENTER,
    WV_KEY_CLEAR,
    WV_KEY_BREAK,
    WV_KEY_SHIFT = 55,
    WV_KEY_COUNT,
} wv_key;

typedef enum wv_joystick_port {
    WV_JOYSTICK_RIGHT,
    WV_JOYSTICK_LEFT,
} wv_joystick_port;

enum { WV_JOYSTICK_CENTRE = 32, WV_JOYSTICK_MAX = 63 };

typedef struct wv_joystick {
    uint8_t x, y; // 0 is left and up
    bool fire;
} wv_joystick;

WV_API void wv_machine_set_key(wv_machine *machine, wv_key key, bool pressed);
WV_API bool wv_machine_key(const wv_machine *machine, wv_key key);
WV_API void wv_machine_set_joystick(wv_machine *machine, wv_joystick_port port, wv_joystick stick);
WV_API wv_joystick wv_machine_joystick(const wv_machine *machine, wv_joystick_port port);

#endif
