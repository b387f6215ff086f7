// wyvern dap: waits for the editor to launch a program, and then serves it, with or without the
// window.
#include "dap/adapter.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const command dap_command;

enum { MOST_WORDS = 1000 };

// Launching

static void forget_launch(adapter *self) {
    for (char **word = self->words; word != NULL && *word != NULL; word++) {
        free(*word);
    }
    free(self->words);
    self->words = NULL;
}

static void read_settings(void *context) {
    adapter *self = context;
    int count = 0;
    while (self->words[count] != NULL) {
        count++;
    }
    read_run_arguments(count, self->words, &self->settings);
}

static bool is_list_of_text(const json_t *list) {
    size_t count = 0;
    while (json_is_string(json_array_get(list, count))) {
        count++;
    }
    return json_is_array(list) && count == json_array_size(list) && count <= MOST_WORDS;
}

// What has been reported, on one line.
static json_t *refuse_as_reported(adapter *self) {
    char *text = format_text("%s", recent_reports());
    for (char *end = text; (end = strchr(end, '\n')) != NULL;) {
        *end = end[1] != '\0' ? ' ' : '\0';
    }
    refuse(self, "%s", *text != '\0' ? text : "these options run no program");
    free(text);
    return NULL;
}

json_t *on_launch(adapter *self, const json_t *arguments) {
    const char *program = text_argument(self, arguments, "program", NULL);
    const char *folder = text_argument(self, arguments, "cwd", ".");
    const json_t *options = json_object_get(arguments, "args");
    if (self->words != NULL) {
        return refuse(self, "a program has been launched already");
    }
    if (options != NULL && !json_is_null(options) && !is_list_of_text(options)) {
        return refuse(self, "'args' must be a list of up to %d strings", MOST_WORDS);
    }
    size_t count = json_array_size(options);
    if (program == NULL && count == 0) {
        return refuse(self, "the launch needs a 'program'");
    }
    if (self->failure != NULL || chdir(folder) != 0) {
        return refuse(self, "%s: %s", folder, strerror(errno));
    }
    char **word = self->words = allocated(calloc(count + 3, sizeof *self->words));
    *word++ = format_text("run");
    if (program != NULL) {
        *word++ = format_text("%s%s", *program == '-' ? "./" : "", program);
    }
    for (size_t i = 0; i < count; i++) {
        *word++ = format_text("%s", json_string_value(json_array_get(options, i)));
    }
    forget_reports();
    if (!try_parsing(read_settings, self)) {
        forget_launch(self);
        return refuse_as_reported(self);
    }
    self->stops_on_entry =
        json_is_true(json_object_get(arguments, "stopOnEntry")) || self->settings.window.paused;
    return NULL;
}

static void answer_launch(adapter *self) {
    json_t *body = NULL;
    if (self->failure != NULL) {
        body = json_pack("{s{si,ss,s{so},sb}}", "error", "id", 1, "format", "{_cause}", "variables",
                         "_cause", text_json(self->failure), "showUser", true);
    }
    send_reports(self);
    channel_respond(&self->editor, self->launch, body, self->failure);
    json_decref(self->launch);
    free(self->failure);
    self->launch = NULL;
    self->failure = NULL;
}

static void take_program(void *context, session *program) {
    adapter *self = context;
    self->program = program;
    self->target = wv_machine_target(program->machine);
    self->debugger = program->debugger;
    self->crash.text[0] = '\0';
    find_sources(self);
    if (self->launch != NULL) {
        answer_launch(self);
        channel_send_event(&self->editor, "initialized", NULL);
    }
}

// Serving

static void serve_requests(adapter *self, bool waits) {
    json_t *request;
    while (!self->is_done && self->launch == NULL &&
           (request = channel_receive(&self->editor, waits && !self->is_running)) != NULL) {
        handle_request(self, request);
        if (self->order != REMOTE_NOTHING) {
            break;
        }
    }
    self->is_done |= self->editor.is_closed;
}

static void run_field(adapter *self) {
    wv_pause pause = session_run_and_record(self->program);
    uint32_t frames = self->settings.session.frames;
    if (pause.reason != WV_PAUSE_NONE) {
        note_pause(self, pause);
    } else if (frames > 0 && session_field(self->program) >= frames) {
        end_program(self, EXIT_SUCCESS);
    }
}

static void serve_without_window(adapter *self) {
    session *program = session_open(&self->settings.session);
    if (program == NULL) {
        return;
    }
    session_start_debugger(
        program,
        (wv_debugger_options){.context = self, .log = send_output, .skips_last_writers = true});
    if (session_add_stops(program, &self->settings.stops)) {
        take_program(self, program);
    }
    while (self->program != NULL && !self->is_done) {
        self->order = REMOTE_NOTHING;
        serve_requests(self, true);
        if (self->is_running && !self->is_done) {
            run_field(self);
        }
    }
    if (self->program != NULL) {
        end_program(self, EXIT_SUCCESS); // if the editor has gone without a word
    }
    session_close(program);
}

static remote_order serve_for_window(void *context) {
    adapter *self = context;
    self->order = REMOTE_NOTHING;
    serve_requests(self, false);
    return self->is_done ? REMOTE_CLOSE : self->order;
}

static void note_user_resumed(void *context) {
    adapter *self = context;
    self->is_running = true;
    channel_send_event(&self->editor, "continued",
                       json_pack("{si,sb}", "threadId", THE_THREAD, "allThreadsContinued", true));
}

static void note_window_paused(void *context, wv_pause pause) {
    adapter *self = context;
    if (self->is_configured) {
        note_pause(self, pause);
    }
}

static void serve_with_window(adapter *self) {
    remote_control remote = {
        self, take_program, serve_for_window, note_user_resumed, note_window_paused, send_output};
    const run_settings *settings = &self->settings;
    int status = run_in_window(&settings->session, &settings->stops, &settings->window, &remote);
    if (self->program != NULL) {
        self->program = NULL; // the window has finished and closed it
        end_program(self, status);
    }
}

static int run(int argc, char **argv) {
    parse_arguments(&dap_command, (option_group[]){{0}}, argc, argv);
    adapter *self = allocated(calloc(1, sizeof *self));
    self->line_base = self->column_base = 1;
    self->breakpoint_ids = json_object();
    channel_open(&self->editor);
    while (!self->is_done) {
        self->order = REMOTE_NOTHING;
        serve_requests(self, true);
        if (self->launch == NULL) {
            continue;
        }
        (self->settings.session.headless ? serve_without_window : serve_with_window)(self);
        if (self->launch != NULL) {
            refuse_as_reported(self);
            answer_launch(self);
            forget_launch(self);
        }
    }
    forget_launch(self);
    forget_sources(self);
    json_decref(self->breakpoint_ids);
    channel_close(&self->editor);
    free(self);
    return EXIT_SUCCESS;
}

const command dap_command = {
    .name = "dap",
    .operands = "",
    .summary = "Serve an editor's debugger, by the Debug Adapter Protocol",
    .description = "The editor starts this, and talks to it on standard input and output. A launch "
                   "takes 'program', 'args' (a list of the options of run), 'cwd' and "
                   "'stopOnEntry'. The picture is in the window, unless args has --headless.",
    .run = run,
};
