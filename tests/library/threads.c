// Machines side by side give what they give alone. CI also runs this under ThreadSanitizer.
#include "exercise.h"
#include "support/test.h"

#include <pthread.h>

typedef struct job {
    uint64_t hash;
    wv_model model;
    wv_status status;
} job;

static void *do_job(void *argument) {
    job *j = argument;
    j->status = exercise_demo("shooter", j->model, 60, &j->hash);
    if (j->status == WV_OK) {
        j->status = exercise_tools(&j->hash);
    }
    return NULL;
}

static void threads_do_not_affect_each_other(void **state) {
    (void)state;
    enum { THREADS = 4 };
    pthread_t threads[THREADS];
    job jobs[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        jobs[i] = (job){.model = (wv_model)(i % WV_MODEL_COUNT), .hash = 1};
        assert_int_equal(pthread_create(&threads[i], NULL, do_job, &jobs[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        job alone = {.model = jobs[i].model, .hash = 1};
        do_job(&alone);
        assert_int_equal(jobs[i].status, WV_OK);
        assert_int_equal(jobs[i].hash, alone.hash);
    }
    assert_int_not_equal(jobs[0].hash, jobs[1].hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_do_not_affect_each_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
