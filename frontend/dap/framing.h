// Finds the protocol's messages in a stream: "Content-Length: N", a blank line, then N bytes.
#ifndef FRONTEND_DAP_FRAMING_H
#define FRONTEND_DAP_FRAMING_H

#include <stddef.h>

enum { LONGEST_MESSAGE = 16 << 20 };

typedef struct piece {
    size_t size;      // to take from the stream; 0 if more must be read first
    const char *body; // a message, or NULL
    size_t body_size;
    const char *fault; // what is wrong with these bytes, or NULL
} piece;

// After a fault, the next piece starts at the next Content-Length.
piece next_piece(const char *bytes, size_t size);

#endif
