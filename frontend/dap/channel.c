#include "dap/channel.h"

#include "cli/messages.h"
#include "dap/framing.h"
#include "profile/export/export.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

void channel_open(channel *self) {
    *self = (channel){.output = allocated(fdopen(dup(STDOUT_FILENO), "w"))};
    dup2(STDERR_FILENO, STDOUT_FILENO);
    signal(SIGPIPE, SIG_IGN); // an editor that has gone must not cost the user the run's files
}

void channel_close(channel *self) {
    fclose(self->output);
    free(self->input);
    json_decref(self->held);
}

static void send_message(channel *self, json_t *message) {
    json_object_set_new(message, "seq", json_integer(++self->sent));
    char *text = allocated(json_dumps(message, JSON_COMPACT));
    fprintf(self->output, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    self->is_closed |= fflush(self->output) != 0;
    free(text);
    json_decref(message);
}

void channel_send_event(channel *self, const char *event, json_t *body) {
    json_t *message = json_pack("{ss,ss,so*}", "type", "event", "event", event, "body", body);
    if (self->held != NULL) {
        json_array_append_new(self->held, message);
    } else {
        send_message(self, message);
    }
}

void channel_respond(channel *self, const json_t *request, json_t *body, const char *failure) {
    const char *name = json_string_value(json_object_get(request, "command"));
    json_t *response =
        json_pack("{ss,sI,ss,sb,so*}", "type", "response", "request_seq",
                  json_integer_value(json_object_get(request, "seq")), "command",
                  name != NULL ? name : "", "success", failure == NULL, "body", body);
    if (failure != NULL) {
        json_object_set_new(response, "message", text_json(failure));
        if (body == NULL) {
            json_object_set_new(response, "body", json_object());
        }
    }
    send_message(self, response);
    size_t index;
    json_t *event;
    json_array_foreach(self->held, index, event) {
        send_message(self, json_incref(event));
    }
    json_decref(self->held);
    self->held = NULL;
}

static bool read_more(channel *self, bool waits) {
    struct pollfd source = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&source, 1, waits ? -1 : 0) <= 0) {
        return false;
    }
    if (self->start > 0) {
        memmove(self->input, self->input + self->start, self->end -= self->start);
        self->start = 0;
    }
    if (self->end + READ_SIZE > self->capacity) {
        self->capacity = 2 * self->end + READ_SIZE;
        self->input = allocated(realloc(self->input, self->capacity));
    }
    ssize_t count = read(STDIN_FILENO, self->input + self->end, READ_SIZE);
    self->is_closed |= count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    self->end += count > 0 ? (size_t)count : 0;
    return count > 0;
}

static json_t *read_request(channel *self, piece found) {
    json_error_t error;
    json_t *request = json_loadb(found.body, found.body_size, JSON_DECODE_ANY, &error);
    const char *type = json_string_value(json_object_get(request, "type"));
    json_t *arguments = json_object_get(request, "arguments");
    if (request == NULL) {
        char *failure = format_text("the message is not JSON: %s", error.text);
        channel_respond(self, NULL, NULL, failure);
        free(failure);
    } else if (type == NULL || strcmp(type, "request") != 0 ||
               !json_is_string(json_object_get(request, "command")) ||
               !json_is_integer(json_object_get(request, "seq"))) {
        channel_respond(self, request, NULL, "a request has a seq, a type and a command");
    } else if (arguments != NULL && !json_is_object(arguments) && !json_is_null(arguments)) {
        channel_respond(self, request, NULL, "the arguments must be an object");
    } else {
        self->held = json_array();
        return request;
    }
    json_decref(request);
    return NULL;
}

json_t *channel_receive(channel *self, bool waits) {
    json_t *request = NULL;
    while (request == NULL && !self->is_closed) {
        piece found = self->start < self->end
                          ? next_piece(self->input + self->start, self->end - self->start)
                          : (piece){0};
        self->start += found.size;
        if (found.body != NULL) {
            self->is_lost = false;
            request = read_request(self, found);
        } else if (found.fault != NULL && !self->is_lost) {
            self->is_lost = true;
            channel_respond(self, NULL, NULL, found.fault);
        } else if (found.size == 0 && !read_more(self, waits)) {
            break;
        }
    }
    return request;
}
