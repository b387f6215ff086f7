// Layout, text and buttons. A view draws a widget and learns of a click on it in the same call.
#ifndef WINDOW_DRAW_UI_H
#define WINDOW_DRAW_UI_H

#include "cli/messages.h"
#include "window/draw/canvas.h"
#include "window/draw/theme.h"

enum { UI_TEXT_SIZE = 1024 };

#define NOWHERE ((SDL_Point){-1, -1})

typedef struct ui {
    canvas *page;
    font body, small, large;
    int column, row; // a character's width, and a line's height
    int gap, hairline;

    SDL_Point pointer;
    bool clicked, right_clicked; // since the last redraw
    SDL_Point held_from;         // where the button went down, or NOWHERE once it is up
    int wheel, paged;            // lines down, by the mouse and by the keys
    bool is_blocked;             // what is being drawn lies under a dialogue

    // About what the pointer is on. A hint goes in the status bar, and a tip beside the pointer.
    char hint[UI_TEXT_SIZE], tip[UI_TEXT_SIZE];
} ui;

// Suits the text to a window of this many pixels. False if the font cannot be opened.
bool ui_begin(ui *self, canvas *page, rect bounds, float density);
void ui_end(ui *self);
void ui_close(ui *self);

// Each takes a strip from `area`, or what is left of it, and returns the strip.
rect cut_left(rect *area, int width);
rect cut_right(rect *area, int width);
rect cut_top(rect *area, int height);
rect cut_bottom(rect *area, int height);

rect inset(rect area, int across, int down);
rect centred(rect area, int width, int height);

// Where a row and a column cross.
rect ui_cell(rect row, rect column);

// Takes a row for buttons from the bottom of `area`.
rect ui_cut_footer(const ui *self, rect *area);

bool ui_hovers(const ui *self, rect area);
bool ui_clicks(const ui *self, rect area);

// Lines to scroll `area` by. The wheel counts only there.
int ui_scrolls(const ui *self, rect area);

typedef enum alignment {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
} alignment;

// One line in the middle of the box's height. If it is too long it ends in an ellipsis.
void ui_write(ui *self, font *face, rect box, alignment align, colour ink, const char *text);

// The same in the body font. ui_next writes at the left of `line`, and cuts that part off.
PRINTF_LIKE(4, 5) void ui_left(ui *self, rect box, colour ink, const char *format, ...);
PRINTF_LIKE(4, 5) void ui_right(ui *self, rect box, colour ink, const char *format, ...);
PRINTF_LIKE(4, 5) void ui_next(ui *self, rect *line, colour ink, const char *format, ...);

// Wraps text at the top of `area`, and cuts off the rows that it took.
void ui_paragraph(ui *self, rect *area, colour ink, const char *text);
int ui_paragraph_height(const ui *self, int width, const char *text);

PRINTF_LIKE(3, 4) void ui_hint(ui *self, rect area, const char *format, ...);

// Adds a line to the tip.
PRINTF_LIKE(2, 3) void ui_tip(ui *self, const char *format, ...);
void ui_draw_tip(ui *self, rect within);

void ui_card(ui *self, rect box, colour ink);
void ui_rule(ui *self, rect *area);

// Lights a row up under the pointer, and returns whether it was clicked.
bool ui_row(ui *self, rect box);

int ui_button_width(const ui *self, const char *label);
bool ui_button(ui *self, rect box, const char *label, bool is_on);
bool ui_next_button(ui *self, rect *line, const char *label, bool is_on, const char *hint);

// Scrolls a list of `count` rows in `area`, with a bar at its right, and returns how many show.
int ui_list(ui *self, rect area, int count, int *first);

// 17784 as "17,784"; under 100 with a decimal unless whole; from ten million, as "12.3M".
typedef struct number_text {
    char text[32];
} number_text;
number_text format_number(double value);

// The same, but whole from 1 up.
number_text format_cycles(double value);

#endif
