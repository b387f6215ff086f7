#include "debug/check/junk.h"

static unsigned least(wv_operand operand) {
    return operand.value & ~operand.junk;
}

static unsigned most(wv_operand operand) {
    return operand.value | operand.junk;
}

// One bit that is known to be 1 settles Z.
static wv_junk_result with_flags(wv_operand result, unsigned sign, unsigned other_flags) {
    unsigned all = 2 * sign - 1, junk = result.junk & all;
    unsigned zero = junk != 0 && (least(result) & all) == 0 ? WV_CC_Z : 0;
    return (wv_junk_result){junk, zero | ((junk & sign) != 0 ? WV_CC_N : 0U) | other_flags};
}

// The carry into a bit is known if it is the same for the least operands as for the most.
static wv_junk_result sum(wv_operand left, wv_operand right, wv_operand carry, unsigned sign) {
    unsigned low = least(left) + least(right) + least(carry);
    unsigned high = most(left) + most(right) + most(carry);
    unsigned carries = (low ^ least(left) ^ least(right)) ^ (high ^ most(left) ^ most(right));
    unsigned junk = left.junk | right.junk | carries;
    unsigned flags = ((carries & 2 * sign) != 0 ? WV_CC_C : 0U) |
                     ((carries & 0x10) != 0 ? WV_CC_H : 0U) | ((junk & sign) != 0 ? WV_CC_V : 0U);
    return with_flags((wv_operand){low, junk}, sign, flags);
}

static wv_junk_result difference(wv_operand left, wv_operand right, wv_operand borrow,
                                 unsigned sign) {
    wv_operand inverse = {right.value ^ (2 * sign - 1), right.junk};
    wv_junk_result result = sum(left, inverse, (wv_operand){borrow.value ^ 1, borrow.junk}, sign);
    bool surely_differ = ((left.value ^ right.value) & ~(left.junk | right.junk)) != 0;
    if (surely_differ && most(borrow) == 0) {
        result.flags &= ~(unsigned)WV_CC_Z;
    }
    return result;
}

static wv_junk_result shift_right(wv_operand operand, wv_operand top) {
    wv_operand result = {top.value << 7 | operand.value >> 1, top.junk << 7 | operand.junk >> 1};
    return with_flags(result, 0x80, (operand.junk & 1) != 0 ? WV_CC_C : 0);
}

static wv_junk_result shift_left(wv_operand operand, wv_operand bottom) {
    wv_operand result = {operand.value << 1 | bottom.value, operand.junk << 1 | bottom.junk};
    unsigned carry = (operand.junk & 0x80) != 0 ? WV_CC_C : 0;
    return with_flags(result, 0x80, carry | ((operand.junk & 0xC0) != 0 ? WV_CC_V : 0U));
}

static wv_junk_result product(wv_operand left, wv_operand right) {
    unsigned highest = most(left) * most(right), reach = 0;
    while (reach < highest) {
        reach = reach << 1 | 1;
    }
    unsigned junk = wv_junk_of_sum(left.junk | right.junk) & reach;
    wv_operand result = {left.value * right.value, junk};
    return with_flags(result, 0x8000, (junk & 0x80) != 0 ? WV_CC_C : 0);
}

wv_junk_result wv_junk_of(wv_operation operation, unsigned width, wv_operand left, wv_operand right,
                          wv_operand carry) {
    const wv_operand zero = {0, 0}, one = {1, 0};
    unsigned sign = width == 2 ? 0x8000 : 0x80, either = left.junk | right.junk;
    switch (operation) {
    case WV_OP_and8:
    case WV_OP_bit8:
        return with_flags((wv_operand){left.value & right.value, either & most(left) & most(right)},
                          sign, 0);
    case WV_OP_or8:
        return with_flags(
            (wv_operand){left.value | right.value, either & ~least(left) & ~least(right)}, sign, 0);
    case WV_OP_eor8:
        return with_flags((wv_operand){left.value ^ right.value, either}, sign, 0);
    case WV_OP_com:
        return with_flags((wv_operand){~right.value, right.junk}, sign, 0);
    case WV_OP_add8:
    case WV_OP_add16:
        return sum(left, right, zero, sign);
    case WV_OP_adc8:
        return sum(left, right, carry, sign);
    case WV_OP_inc:
        return sum(right, one, zero, sign);
    case WV_OP_sub8:
    case WV_OP_sub16:
    case WV_OP_cmp8:
    case WV_OP_cmp16:
        return difference(left, right, zero, sign);
    case WV_OP_sbc8:
        return difference(left, right, carry, sign);
    case WV_OP_dec:
        return difference(right, one, zero, sign);
    case WV_OP_neg:
        return difference(zero, right, zero, sign);
    case WV_OP_lsr:
        return shift_right(right, zero);
    case WV_OP_asr:
        return shift_right(right, (wv_operand){right.value >> 7, right.junk >> 7});
    case WV_OP_ror:
        return shift_right(right, carry);
    case WV_OP_asl:
        return shift_left(right, zero);
    case WV_OP_rol:
        return shift_left(right, carry);
    case WV_OP_mul:
        return product(left, right);
    case WV_OP_sex: // gives A
        return (wv_junk_result){(right.junk & 0x80) != 0 ? 0xFF : 0,
                                with_flags(right, 0x80, 0).flags};
    case WV_OP_daa:
        return (right.junk | carry.junk) != 0 ? (wv_junk_result){0xFF, 0xFF} : (wv_junk_result){0};
    default: // a load, a store or a test
        return with_flags(right, sign, 0);
    }
}

// Of each pair of opposite conditions, one. Which it is follows from the flags that it tests.
static bool holds(unsigned tested, unsigned cc) {
    const unsigned signed_pair = WV_CC_N | WV_CC_V;
    if ((tested & signed_pair) != signed_pair) {
        return (cc & tested) != 0;
    }
    return ((cc & WV_CC_N) != 0) != ((cc & WV_CC_V) != 0) || (cc & tested & WV_CC_Z) != 0;
}

bool wv_junk_decides(unsigned tested, unsigned cc, unsigned junk) {
    junk &= tested;
    for (unsigned flipped = junk; flipped != 0; flipped = (flipped - 1) & junk) {
        if (holds(tested, cc ^ flipped) != holds(tested, cc)) {
            return true;
        }
    }
    return false;
}
