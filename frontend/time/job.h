// What the files of `wyvern time` share. A function that returns false has reported why.
#ifndef FRONTEND_TIME_JOB_H
#define FRONTEND_TIME_JOB_H

#include "session/session.h"

#include <wyvern/crash.h>
#include <wyvern/routine_test.h>

// In the order of wv_place, without the two of memory.
#define REGISTERS "a|b|dp|cc|||d|x|y|u|s"

typedef struct compared_registers {
    bool given;
    unsigned registers; // as in a wv_routine_test
    uint8_t flags;
} compared_registers;

typedef struct time_settings {
    session_options session;
    const char *routine, *at, *until, *against;
    text_list sets, sweeps, setup, expectations, ignored;
    compared_registers compared;
    uint32_t max_cycles, from_field, random_runs, seed;
    bool annotate, json;
} time_settings;

// One version of the routine.
typedef struct job {
    const time_settings *settings;
    session *run;
    wv_profile *profile;
    wv_sweep_input inputs[WV_MAX_SWEEP_INPUTS];
    wv_sweep sweep;
    wv_checkpoint *start; // of every run
    wv_memory_range ignored[MAX_REPEATS];
} job;

typedef struct expectations {
    wv_expectation items[WV_MAX_EXPECTATIONS];
    char *names[WV_MAX_EXPECTATIONS]; // of the places
    wv_expression *expressions[2 * WV_MAX_EXPECTATIONS];
    size_t count;
} expectations;

// start.c: brings the machine to the state from which each run starts.
bool find_start(job *self);

// Reports that a call of `routine` with those inputs, which may be "", stopped short. `cause`
// may be NULL.
bool report_no_return(const job *self, const char *routine, const char *inputs, wv_stop stop,
                      const char *cause);

// Runs the routine again on the inputs that crashed it, to find the first cause.
wv_explanation explain_crashed_run(const job *self, const int32_t *values);

// inputs.c

int place_length(const char *setting); // of the PLACE in PLACE=VALUE
bool read_place(const job *self, const char *setting, wv_sweep_input *input);

// Applies --set, and reads --sweep into the job's sweep.
bool read_inputs(job *self);

// As "b=3 x=0x0600". The caller frees it.
char *describe_inputs(const job *self, const int32_t *values);

// checks.c

value_parser registers_value; // compared_registers
bool read_expectations(const job *self, expectations *list);
void free_expectations(expectations *list);

// Reads --ignore into both jobs. A place need be in only one of them.
bool read_ignored(job jobs[2], wv_routine_test *test);

// As "with b=3, A is $07 where it was $06". The caller frees it.
char *describe_fault(const job jobs[2], const expectations *list, const wv_test_result *result);

// results.c. `fault` may be NULL.
void show_results(const job jobs[2], const wv_test_result *result, const char *fault);

#endif
