// The editor's messages on standard input, and the adapter's on standard output.
#ifndef FRONTEND_DAP_CHANNEL_H
#define FRONTEND_DAP_CHANNEL_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct channel {
    FILE *output;
    char *input;
    size_t start, end, capacity; // of what has been read and not yet taken
    bool is_lost;                // a fault has been answered, and no message has come since
    bool is_closed;
    json_int_t sent;
    json_t *held; // events that must follow the response that is being made; or NULL
} channel;

// Takes standard output for itself. Whatever else is printed there goes to standard error.
void channel_open(channel *self);
void channel_close(channel *self);

// The next request, which the caller owns and must answer. It answers a malformed message itself.
// NULL at the end of the input or, unless it `waits`, if no whole message has come.
json_t *channel_receive(channel *self, bool waits);

// Each takes over `body`, which may be NULL. `failure` is NULL for success.
void channel_respond(channel *self, const json_t *request, json_t *body, const char *failure);
void channel_send_event(channel *self, const char *event, json_t *body);

#endif
