// Running, pausing, stepping and winding.
#ifndef WINDOW_TRANSPORT_H
#define WINDOW_TRANSPORT_H

#include "window/workbench.h"

// Whether fields are passing, in either direction.
bool transport_is_moving(const workbench *bench);

// Runs or rewinds what is due. Returns whether the machine moved.
bool transport_tick(workbench *bench);

void transport_pause(workbench *bench);
void transport_resume(workbench *bench);
void transport_toggle_pause(workbench *bench);
void transport_step(workbench *bench, wv_goal goal);
void transport_step_field(workbench *bench);
void transport_wind(workbench *bench, winding direction);

// Runs towards the goal that the debugger has, or for one that has just started, without one.
void transport_go_on(workbench *bench);

void transport_step_back(workbench *bench);
void transport_run_back(workbench *bench);
void transport_run_back_to_write(workbench *bench, uint16_t address, uint32_t length);
void transport_rewind_to(workbench *bench, uint64_t field);

// Call it when the machine has been replaced or put somewhere new.
void transport_moved(workbench *bench);

#endif
