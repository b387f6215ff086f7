// The system ROM's floating point, against exact integer arithmetic and the C library.
#include "rig.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FAC = 0x4F, VALUE_TYPE = 0x06, TEXT_POINTER = 0xA6, SEED = 0x116, RESULT = SPARE + 16 };
enum { DX = REG_D | REG_X, DXU = DX | REG_U, TRIALS = 1500 };

static const routine add = {0x910B, 0xB9C2, 0, DX};
static const routine divide = {0x933A, 0xBB8F, 0, DX};
static const routine to_integer = {0x8B2D, 0xB3ED, REG_D, REG_X};

static uint64_t seed = 6809;

// Every packed number is a double exactly.
static void poke_number(uint16_t address, double value) {
    int exponent = 0;
    uint32_t mantissa = (uint32_t)ldexp(frexp(fabs(value), &exponent), 32) & 0x7FFFFFFF;
    wv_poke(machine, address, value == 0 ? 0 : (uint8_t)(exponent + 128));
    poke_word(address + 1, (uint16_t)(mantissa >> 16 | (value < 0 ? 0x8000 : 0)));
    poke_word(address + 3, (uint16_t)mantissa);
}

static double peek_number(uint16_t address) {
    uint32_t bits = (uint32_t)peek_word(address + 1) << 16 | peek_word(address + 3);
    int exponent = wv_peek(machine, address);
    double size = exponent == 0 ? 0 : ldexp(bits | 0x80000000, exponent - 160);
    return bits >> 31 != 0 ? -size : size;
}

static void load(double value) {
    poke_number(SPARE, value);
    call((routine){0x93BF, 0xBC14, 0, REG_B | REG_X}, 0, SPARE);
    wv_poke(machine, VALUE_TYPE, 0);
}

static double result(void) {
    call((routine){0x93E0, 0xBC35, 0, REG_A | REG_U}, 0, RESULT);
    return peek_number(RESULT);
}

static double apply(routine function, double value) {
    load(value);
    call(function, ANY_D, ANY_X);
    return result();
}

// Runs of equal bits make ties and long carries common.
static double any_number(int lowest_exponent, int highest_exponent) {
    uint32_t mantissa = test_random(&seed);
    uint32_t low_bits = UINT32_MAX >> test_random(&seed) % 32;
    uint32_t kind = test_random(&seed) % 4;
    mantissa = kind == 0 ? mantissa & ~low_bits : kind == 1 ? mantissa | low_bits : mantissa;
    uint32_t span = (uint32_t)(highest_exponent - lowest_exponent + 1);
    double size =
        ldexp(mantissa | 0x80000000, lowest_exponent + (int)(test_random(&seed) % span) - 32);
    return test_random(&seed) % 2 != 0 ? -size : size;
}

static void assert_near(double found, double expected, double tolerance, double input) {
    if (!(fabs(found - expected) <= tolerance)) {
        fail_msg("for %.12g: %.12g is not %.12g", input, found, expected);
    }
}

// The model. Each operation works out 33 or more bits, rounded down, and then rounds to 32.

static uint64_t split(double value, int *exponent) {
    uint64_t mantissa = (uint64_t)ldexp(frexp(fabs(value), exponent), 32);
    *exponent -= 32;
    return mantissa;
}

static double rounded(uint64_t bits, int exponent, bool negative) {
    for (; bits >> 33 != 0; bits >>= 1) {
        exponent++;
    }
    double size = bits >> 32 != 0 ? ldexp((double)((bits + 1) >> 1), exponent + 1)
                                  : ldexp((double)bits, exponent);
    return negative ? -size : size;
}

static double model_sum(double a, double b) {
    double large = fabs(a) < fabs(b) ? b : a;
    double small = fabs(a) < fabs(b) ? a : b;
    int exponent = 0;
    uint64_t bits = split(large, &exponent) << 16;
    double other = floor(ldexp(large < 0 ? -small : small, 16 - exponent));
    return rounded(bits + (uint64_t)(int64_t)other, exponent - 16, large < 0);
}

static double model_difference(double a, double b) {
    return model_sum(a, -b);
}

static double model_product(double a, double b) {
    int first = 0;
    int second = 0;
    uint64_t bits = split(a, &first) * split(b, &second);
    return rounded(bits, first + second, (a < 0) != (b < 0));
}

static double model_quotient(double a, double b) {
    int first = 0;
    int second = 0;
    uint64_t top = split(a, &first) << 32;
    uint64_t bottom = split(b, &second);
    uint64_t bits = top / bottom * 4 + top % bottom * 4 / bottom;
    return rounded(bits, first - second - 34, (a < 0) != (b < 0));
}

static void the_four_operations_round_to_nearest(void **state) {
    (void)state;
    static const struct {
        routine packed, unpacked;
        double (*model)(double, double);
    } operations[] = {
        {{0x910B, 0xB9C2, 0, DX}, {0x910E, 0xB9C5, 0, DX}, model_sum},
        {{0x9102, 0xB9B9, 0, DX}, {0x9105, 0xB9BC, 0, DX}, model_difference},
        {{0x9273, 0xBACA, 0, DX}, {0x9275, 0xBACC, 0, DX}, model_product},
        {{0x933A, 0xBB8F, 0, DX}, {0x933C, 0xBB91, 0, DX}, model_quotient},
    };
    for (int trial = 0; trial < 8 * TRIALS; trial++) {
        int spread = trial % 3 == 0 ? 25 : 1;
        double a = trial % 50 < 4 ? 0 : any_number(-spread, spread);
        double b = trial % 49 == 0 && trial % 4 != 3 ? 0 : any_number(-spread, spread);
        load(b);
        poke_number(SPARE, a);
        if (trial % 8 < 4) {
            call(operations[trial % 4].packed, ANY_D, SPARE);
        } else {
            wv_registers set = call((routine){0x92DA, 0xBB2F, REG_D, 0}, ANY_D, SPARE);
            call(operations[trial % 4].unpacked, (uint16_t)(set.a << 8 | set.b), ANY_X);
        }
        double expected = operations[trial % 4].model(a, b);
        assert_near(result(), expected, is_real_basic ? ldexp(fabs(expected), -31) : 0, a);
    }
}

static void numbers_are_compared(void **state) {
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        double a = trial % 7 == 0 ? 0 : any_number(0, 1);
        double b = trial % 5 == 0 ? 0 : trial % 5 == 1 ? a : any_number(0, 1);
        b = trial % 5 == 2 ? model_sum(a, any_number(-32, -8)) : b;
        load(a);
        poke_number(SPARE, b);
        wv_registers after = call((routine){0x9441, 0xBC96, REG_B, 0}, ANY_D, SPARE);
        assert_int_equal(after.b, a < b ? 0xFF : a > b);
        assert_int_equal(after.cc & (WV_CC_N | WV_CC_Z | WV_CC_V), a < b   ? WV_CC_N
                                                                   : a > b ? 0
                                                                           : WV_CC_Z);
        assert_int_equal(call((routine){0x9418, 0xBC6D, REG_B, 0}, ANY_D, ANY_X).b,
                         a < 0 ? 0xFF : a > 0);
    }
}

static void whole_numbers_convert_both_ways(void **state) {
    (void)state;
    static const int edges[] = {0, -32768, 32767, -1};
    for (size_t trial = 0; trial < TRIALS; trial++) {
        int whole = trial < COUNT_OF(edges) ? edges[trial] : (int)any_number(0, 15);
        call((routine){0x8C37, 0xB4F4, 0, DX}, (uint16_t)whole, ANY_X);
        assert_near(result(), whole, 0, whole);
        wv_registers back = call(to_integer, ANY_D, ANY_X);
        assert_int_equal(back.a << 8 | back.b, (uint16_t)whole);
        call((routine){0x8C36, 0xB4F3, 0, DX}, (uint16_t)whole, ANY_X);
        assert_near(result(), (uint8_t)whole, 0, whole);

        double value = any_number(-3, 15);
        load(value);
        back = call(to_integer, ANY_D, ANY_X);
        assert_int_equal(back.a << 8 | back.b, (uint16_t)(int)floor(value));
        value = any_number(-5, 36);
        assert_near(apply((routine){0x9499, 0xBCEE, 0, DX}, value), floor(value), 0, value);
        assert_near(apply((routine){0x9956, 0x8524, 0, DX}, value), trunc(value), 0, value);
    }
    assert_near(peek_number(is_coco ? 0xB3DF : 0x8B1C), -32768, 0, 0);
}

static void any_mantissa_is_normalised(void **state) {
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        uint32_t bits = test_random(&seed) >> trial % 32;
        bool negates = trial % 3 == 0;
        load(ldexp(1, 31));
        poke_word(FAC + 1, (uint16_t)(bits >> 16));
        poke_word(FAC + 3, (uint16_t)bits);
        begin_call(trial % 3 == 2 ? (routine){0x9165, 0xBA1C, 0, DX}
                                  : (routine){0x9161, 0xBA18, 0, DX},
                   0, ANY_X);
        wv_registers registers = wv_machine_registers(machine);
        registers.cc = negates ? 0 : WV_CC_C;
        wv_machine_set_registers(machine, &registers);
        end_call();
        assert_near(result(), negates ? -(double)(0U - bits) : bits, 0, bits);
    }
}

static void functions_are_good_to_eight_digits(void **state) {
    (void)state;
    static const struct {
        routine called;
        int8_t lowest, highest; // exponents
        bool needs_positive, is_absolute;
        double (*model)(double);
    } functions[] = {
        {{0x9697, 0x8480, 0, DXU}, -100, 100, true, false, sqrt},
        {{0x923C, 0x8446, 0, DXU}, -20, 20, true, true, log},
        {{0x9713, 0x84F2, 0, DXU}, -10, 6, false, false, exp},
        {{0x97D1, 0xBF78, 0, DXU}, -10, 3, false, true, sin},
        {{0x97CB, 0x8378, 0, DXU}, -10, 3, false, true, cos},
        {{0x9816, 0x8381, 0, DXU}, -10, 0, false, true, tan},
        {{0x9877, 0x83B0, 0, DXU}, -8, 8, false, false, atan},
    };
    for (size_t trial = 0; trial < TRIALS; trial++) {
        size_t which = trial % COUNT_OF(functions);
        double value = any_number(functions[which].lowest, functions[which].highest);
        value = functions[which].needs_positive ? fabs(value) : value;
        double expected = functions[which].model(value);
        double scale = fmax(fabs(expected), functions[which].is_absolute ? 1 : 0);
        assert_near(apply(functions[which].called, value), expected,
                    scale * (is_real_basic ? 1e-7 : 3e-9), value);
    }
    for (int root = 0; root < 300 && !is_real_basic; root++) {
        assert_near(apply(functions[0].called, root * root), root, 0, root);
    }
}

static void random_numbers_cover_their_range(void **state) {
    (void)state;
    static const routine random = {0x9772, 0xBF1F, 0, DXU};
    bool seen[4][256] = {{0}};
    int throws[7] = {0};
    for (int trial = 0; trial < 3000; trial++) {
        double face = apply(random, 6);
        assert_true(face >= 1 && face <= 6 && face == floor(face));
        throws[(int)face]++;
        double fraction = apply(trial % 2 != 0 ? random : (routine){0x978E, 0xBF3B, 0, DXU}, 0);
        assert_true(fraction >= 0 && fraction < 1);
        for (uint16_t byte = 0; byte < 4; byte++) {
            seen[byte][wv_peek(machine, SEED + byte)] = true;
        }
    }
    for (int face = 1; face <= 6; face++) {
        assert_in_range(throws[face], 400, 600);
    }
    assert_true(memchr(seen, false, sizeof seen) == NULL || is_real_basic);
    double first = apply(random, -5);
    assert_near(apply(random, -5), first, 0, -5);
}

static void expect_text(double value, const char *text) {
    load(value);
    assert_int_equal(call((routine){0x9587, 0xBDD9, REG_X, REG_D | REG_U}, ANY_D, ANY_X).x, 0x3DA);
    assert_text(0x3DA, text);
    load(value);
    call((routine){0x9594, 0xBDE6, 0, DXU}, (uint16_t)(text[0] << 8), ANY_X);
    assert_text(U_BUFFER, text + 1);
}

static void numbers_become_text(void **state) {
    (void)state;
    expect_text(0, " 0");
    expect_text(100, " 100");
    expect_text(-0.0625, "-.0625");
    expect_text(0.5, " .5");
    expect_text(1234.5, " 1234.5");
    expect_text(0.0078125, " 7.8125E-03");
    expect_text(999999999, " 999999999");
    expect_text(999999999.75, " 1E+09");
    expect_text(-1234567.125, "-1234567.13");
    for (int trial = 0; trial < TRIALS && !is_real_basic; trial++) {
        double value = trial % 2 != 0 ? any_number(-127, 127) : any_number(-8, 32);
        char text[32];
        snprintf(text, sizeof text, "%.8e", value * (1 + 1e-15)); // a tie goes away from zero
        double expected = strtod(text, NULL);
        load(value);
        call((routine){0x9587, 0xBDD9, REG_X, REG_D | REG_U}, ANY_D, ANY_X);
        wv_peek_bytes(machine, 0x3DA, (uint8_t *)text, sizeof text);
        assert_near(strtod(text, NULL), expected, 0, value);
        assert_int_equal(strchr(text, 'E') != NULL, fabs(expected) < 0.01 || fabs(expected) >= 1e9);
    }
}

static void expect_number(const char *text, double expected, size_t used) {
    poke_text(SPARE, text);
    poke_word(TEXT_POINTER, SPARE);
    uint8_t first = call((routine){0xA5, 0xA5, REG_A, 0}, ANY_D, ANY_X).a;
    call((routine){0x94BD, 0xBD12, 0, DXU}, (uint16_t)(first << 8), ANY_X);
    assert_int_equal(peek_word(TEXT_POINTER), SPARE + used);
    int exponent = 0;
    frexp(expected, &exponent);
    assert_near(result(), expected, ldexp(is_real_basic ? 40 : 0.501, exponent - 32), expected);
}

static void text_becomes_numbers(void **state) {
    (void)state;
    expect_number("X", 0, 0);
    expect_number("0.00E5", 0, 6);
    expect_number(" - 1 2.5.", -12.5, 8);
    expect_number("+.25E+2,", 25, 7);
    expect_number("1E-99", 0, 5);
    expect_number("123456789012345678901234", 1.23456789012345678e23, 24);
    for (int trial = 0; trial < TRIALS / 3; trial++) {
        char text[64];
        int digits = trial % 12;
        snprintf(text, sizeof text, "%.*E", digits, any_number(-80, 120));
        expect_number(text, strtod(text, NULL), strlen(text));
        snprintf(text, sizeof text, "%.*f", digits, any_number(-5, 40));
        expect_number(text, strtod(text, NULL), strlen(text));
    }
}

static void the_fetcher_marks_digits_and_ends(void **state) {
    (void)state;
    for (int character = 0; character < 256; character++) {
        poke_word(0x30FF, 0x4120);
        poke_word(0x3101, (uint16_t)(character << 8 | 'Q'));
        poke_word(TEXT_POINTER, 0x30FF);
        wv_registers after = call((routine){0x9F, 0x9F, REG_A, 0}, ANY_D, ANY_X);
        assert_int_equal(after.a, character == ' ' ? 'Q' : character);
        assert_int_equal(after.cc & WV_CC_C, character >= '0' && character <= '9');
        assert_int_equal((after.cc & WV_CC_Z) != 0, character == 0 || character == ':');
    }
}

static void expect_error(routine called, double fac, double packed, int code) {
    enum { HOOK = 0x191 };
    wv_registers start = wv_machine_registers(machine);
    wv_poke(machine, HOOK, 0xCD); // locks the CPU up
    load(fac);
    wv_poke(machine, VALUE_TYPE, code == 24 ? 0xFF : 0);
    poke_number(SPARE, packed);
    begin_call(called, ANY_D, SPARE);
    assert_int_equal(wv_run_fields(machine, 10), WV_STOP_LOCKED);
    assert_int_equal(wv_machine_registers(machine).pc, HOOK);
    assert_int_equal(wv_machine_registers(machine).b, code);
    wv_machine_set_registers(machine, &start);
}

static void errors_go_to_the_hook(void **state) {
    (void)state;
    expect_error(divide, 0, 1, 20);
    expect_error(divide, ldexp(1, -100), ldexp(1, 100), 10);
    expect_error(add, ldexp(1, 126), ldexp(1, 126), 10);
    expect_error((routine){0x9713, 0x84F2, 0, 0}, 100, 0, 10);
    expect_error((routine){0x9697, 0x8480, 0, 0}, -1, 0, 8);
    expect_error((routine){0x923C, 0x8446, 0, 0}, 0, 0, 8);
    expect_error((routine){0x8B8D, 0xB44A, 0, 0}, 0, 0, 8);
    expect_error((routine){0x8344, 0xAC46, 0, 0}, 0, 0, ANY_D & 0xFF);
    expect_error(to_integer, 32768, 0, 8);
    expect_error(to_integer, -32769, 0, 8);
    expect_error(to_integer, 1, 0, 24);
    load(ldexp(1, 100));
    poke_number(SPARE, ldexp(1, -100));
    call(divide, ANY_D, SPARE);
    assert_near(result(), 0, 0, 0); // too small is no error
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_four_operations_round_to_nearest),
        RIG_TEST(numbers_are_compared),
        RIG_TEST(whole_numbers_convert_both_ways),
        RIG_TEST(any_mantissa_is_normalised),
        RIG_TEST(functions_are_good_to_eight_digits),
        RIG_TEST(random_numbers_cover_their_range),
        RIG_TEST(numbers_become_text),
        RIG_TEST(text_becomes_numbers),
        RIG_TEST(the_fetcher_marks_digits_and_ends),
        RIG_TEST(errors_go_to_the_hook),
    };
    return rig_run(tests, COUNT_OF(tests));
}
