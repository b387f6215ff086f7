// The parts of the window. Each draws itself in the area that it is given, and answers the pointer.
#ifndef WINDOW_VIEWS_VIEWS_H
#define WINDOW_VIEWS_VIEWS_H

#include "window/actions.h"

// layout.c
void draw_window(workbench *bench);
void draw_stage_only(workbench *bench); // what changes with every field

// toolbar.c
void draw_toolbar(workbench *bench, rect area);
void draw_action_button(workbench *bench, rect box, action_id id);
int action_button_width(const workbench *bench, action_id id);

// status.c
void draw_status(workbench *bench, rect area);
void draw_floating_notice(workbench *bench, rect area);
int problem_height(const workbench *bench, rect area); // 0 if there is none
void draw_problem(workbench *bench, rect box);
void update_title(workbench *bench);

// picture.c
rect fit_frame(const workbench *bench, rect area);
void draw_picture(workbench *bench, rect frame);
void tip_last_write(workbench *bench, const wv_last_write *write);

// bars.c; `area` is level with the frame.
int bars_width(const workbench *bench, rect stage);
void draw_bars(workbench *bench, rect area);

// graph.c
void draw_graph(workbench *bench, rect area);

// The panels, a file each
void update_table(workbench *bench);
void draw_table(workbench *bench, rect area);
void show_routine(workbench *bench, wv_routine_id id); // its code, if it has any
void draw_registers(workbench *bench, rect *area);
void draw_code(workbench *bench, rect area);
void draw_memory(workbench *bench, rect area);
void draw_stops(workbench *bench, rect area);
void draw_values(workbench *bench, rect area);
void draw_past(workbench *bench, rect area);
void toggle_stop(workbench *bench, unsigned trap, uint16_t address);

// help.c
void draw_help(workbench *bench, rect area);

// answers.c: does what a prompt asked for. Reports a failure.
bool answer_prompt(workbench *bench, prompt_kind kind, const char *text);

// prompt.c
void open_prompt(workbench *bench, prompt_kind kind);

// Notes what the pointer is on, as an expression, for the prompts to start with.
PRINTF_LIKE(2, 3) void point_at_value(workbench *bench, const char *format, ...);

void prompt_key(workbench *bench, SDL_Keycode key);
void prompt_text(workbench *bench, const char *text);
void draw_prompt(workbench *bench, rect area);

#endif
