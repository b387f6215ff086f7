#include "cli/progress.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    FIRST_SHOWN_MS = 1000,
    REFRESH_MS = 200,
    KILLED_STATUS = 128, // plus the signal, as shells report it
};

static volatile sig_atomic_t was_interrupted;
static bool on_terminal, is_shown;
static int64_t next_shown_ms;

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static struct sigaction previous_action;

static void note_interrupt(int number) {
    was_interrupted = true;
    sigaction(number, &previous_action, NULL);
}

void begin_progress(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    struct sigaction current;
    sigaction(SIGINT, NULL, &current);
    if (current.sa_handler != SIG_IGN && current.sa_handler != note_interrupt) {
        sigaction(SIGINT, &action, &previous_action);
    }
    on_terminal = isatty(STDERR_FILENO);
    next_shown_ms = now_ms() + FIRST_SHOWN_MS;
}

bool interrupted(void) {
    return was_interrupted;
}

void show_progress(const char *unit, uint64_t done, uint64_t total) {
    if (on_terminal && now_ms() >= next_shown_ms) {
        fprintf(stderr, "\r%s %" PRIu64 " of %" PRIu64 "; Ctrl-C stops here", unit, done, total);
        fflush(stderr);
        is_shown = true;
        next_shown_ms = now_ms() + REFRESH_MS;
    }
}

void end_progress(void) {
    if (is_shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
        is_shown = false;
    }
}

void die_if_interrupted(void) {
    if (was_interrupted) {
        raise(SIGINT);
        exit(KILLED_STATUS + SIGINT);
    }
}
