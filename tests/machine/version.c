#include "support/compiler.h"
#include "support/test.h"

#include <wyvern/cpu.h>

static void the_headers_have_the_version_of_the_build(WV_MAYBE_UNUSED void **state) {
    assert_string_equal(WV_VERSION_STRING, BUILD_VERSION);
    assert_int_equal(WV_VERSION, WV_VERSION_OF(BUILD_MAJOR, BUILD_MINOR, BUILD_PATCH));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_headers_have_the_version_of_the_build)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
