// The window's colours.
#ifndef WINDOW_DRAW_THEME_H
#define WINDOW_DRAW_THEME_H

enum {
    BACKDROP = 0x101218,
    CARD = 0x191C25,
    RAISED = 0x262B38,
    HOVERED = 0x333A4B,
    RULE = 0x2C3140,

    INK = 0xDDE2EC,
    MUTED = 0x939CB0,
    FAINT = 0x687187,

    ACCENT = 0x7DB4FF,
    CHOSEN = 0x243B5E, // behind ACCENT
    GOOD = 0x7FD69A,
    NOTE = 0xF2C66D,
    NOTED = 0x40381F, // behind NOTE
    BAD = 0xFF8585,
    ALARM = 0x3A1D24, // behind BAD
};

// `colour`, letting `amount` of 256 show through.
#define SEE_THROUGH(colour, amount) ((uint32_t)(colour) | (uint32_t)(amount) << 24)

#endif
