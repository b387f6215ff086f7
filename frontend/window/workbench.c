#include "window/workbench.h"

#include <stdlib.h>
#include <string.h>

enum { NOTICE_SECONDS = 6 };

PRINTF_LIKE(2, 0) static void set_notice(workbench *bench, const char *format, va_list arguments) {
    notice_state *notice = &bench->view.notice;
    vsnprintf(notice->text, sizeof notice->text, format, arguments);
    notice->is_failure = false;
    notice->until = pacer_now() + NOTICE_SECONDS;
    bench->needs_redraw = true;
}

void tell(workbench *bench, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_notice(bench, format, arguments);
    va_end(arguments);
}

void announce(workbench *bench, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_notice(bench, format, arguments);
    va_end(arguments);
    char *text = bench->view.notice.text;
    report("%c%s", SDL_tolower((unsigned char)text[0]), text + 1);
}

void tell_failure(workbench *bench) {
    const char *text = recent_reports();
    tell(bench, "%.*s", (int)strcspn(text, "\n"), text);
    bench->view.notice.is_failure = true;
}

void show_problem(workbench *bench, const char *title) {
    clear_problem(bench);
    bench->view.problem =
        (problem_state){.title = title, .text = allocated(strdup(recent_reports()))};
}

void clear_problem(workbench *bench) {
    free(bench->view.problem.text);
    bench->view.problem = (problem_state){0};
    bench->needs_redraw = true;
}
