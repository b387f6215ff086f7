// When each field is due. Deadlines follow from one another, not from the time of waking, so the
// rate is exact in the long run.
#ifndef WINDOW_HOST_PACER_H
#define WINDOW_HOST_PACER_H

typedef struct pacer {
    double next; // in seconds
} pacer;

// The host's steady clock, in seconds.
double pacer_now(void);

// Makes a field due now.
void pacer_start(pacer *clock, double now);

// How many fields are due. After a long stall the time is let go, and not raced through.
int pacer_take(pacer *clock, double now, double period);

#endif
