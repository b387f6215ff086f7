// The debug adapter: the library's debugger, in the words of the Debug Adapter Protocol.
//
//     dap_command.c   launching, and the loop with or without the window
//     requests.c      the table of requests, and their arguments
//     running.c       going forwards and backwards, and saying why it has stopped
//     breakpoints.c   frames.c   values.c   memory.c   sources.c
#ifndef FRONTEND_DAP_ADAPTER_H
#define FRONTEND_DAP_ADAPTER_H

#include "dap/channel.h"
#include "profile/export/export.h"
#include "run/run_command.h"

#include <wyvern/crash.h>
#include <wyvern/expression.h>

enum { THE_THREAD = 1 };

typedef struct source_entry {
    const char *name; // as the symbols have it
    char *path;       // on this computer, or NULL if it was not found
} source_entry;

typedef struct adapter {
    channel editor;
    int line_base;   // 1, or 0 if the editor counts lines from there
    int column_base; // likewise

    json_t *launch; // the request, until it has been answered
    char **words;   // the command line that `settings` points into
    run_settings settings;
    bool stops_on_entry;

    session *program; // NULL until it is launched
    wv_target *target;
    wv_debugger *debugger;
    source_entry *sources;
    size_t source_count;
    json_t *breakpoint_ids; // a list for each source file and each other kind

    bool is_configured, is_running;
    bool has_ended; // the program
    bool is_done;   // the adapter
    bool shows_use; // it has stopped at the start of a macro, and shows the line that uses it
    remote_order order;
    wv_explanation crash; // empty unless it is stopped at one

    char *failure; // of the request in hand
} adapter;

// Returns the body of the response, or NULL if there is none.
typedef json_t *request_handler(adapter *self, const json_t *arguments);

// requests.c

// Answers a request, and frees it.
void handle_request(adapter *self, json_t *request);

// Makes the request fail, and returns NULL.
PRINTF_LIKE(2, 3) json_t *refuse(adapter *self, const char *format, ...);

// Each gives `usual` if the argument is not there, and refuses one of another type.
const char *text_argument(adapter *self, const json_t *object, const char *name, const char *usual);
json_int_t number_argument(adapter *self, const json_t *object, const char *name, json_int_t usual);

// "0x4000", and back: the argument `name`, plus any "offset".
json_t *address_json(uint16_t address);
bool address_argument(adapter *self, const json_t *object, const char *name, json_int_t *address);

// A line in the editor's console. `context` is the adapter.
void send_output(void *context, const char *message);

// Passes on what has been reported since forget_reports.
void send_reports(adapter *self);

// dap_command.c
request_handler on_launch;

// running.c
request_handler on_configuration_done, on_continue, on_next, on_step_in, on_step_out, on_pause,
    on_step_back, on_reverse_continue, on_exception_info, on_terminate, on_disconnect;
void note_pause(adapter *self, wv_pause pause);
void end_program(adapter *self, int status);

// breakpoints.c
request_handler on_set_breakpoints, on_set_function_breakpoints, on_set_instruction_breakpoints,
    on_set_data_breakpoints, on_data_breakpoint_info;

// frames.c
request_handler on_threads, on_stack_trace, on_scopes;

// The scope of a frame, by its id, and its local variables.
wv_scope frame_scope(const adapter *self, json_int_t id);
const wv_local *frame_locals(const adapter *self, json_int_t id, size_t *count);

// values.c
enum { REGISTERS = 1, VARIABLES, STACK, CHIPS, LAST_STEPS, FIRST_CHIP };
enum { FIRST_LOCALS = 0x100, FIRST_ARRAY = 0x10000 }; // the first is plus a frame's id
request_handler on_variables, on_set_variable, on_evaluate, on_set_expression;

// The expression for a variable that has been listed. The caller frees it.
char *variable_expression(const adapter *self, json_int_t reference, const char *name);

// memory.c
request_handler on_read_memory, on_write_memory, on_disassemble;

// sources.c
request_handler on_source;
void find_sources(adapter *self);
void forget_sources(adapter *self);

// Gives an object the "source" and "line" of a line, if it is not NULL.
void set_source(const adapter *self, json_t *object, const wv_source_line *line);
void set_source_of_use(const adapter *self, json_t *object,
                       const wv_source_line *line); // of a macro

// The name by which the symbols know the editor's source, or NULL.
const char *source_name(adapter *self, const json_t *source);

#endif
