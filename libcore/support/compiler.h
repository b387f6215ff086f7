// GCC and Clang extensions, each with a plain C11 meaning for other compilers.
#ifndef WV_SUPPORT_COMPILER_H
#define WV_SUPPORT_COMPILER_H

#define WV_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef __GNUC__
#define WV_LIKELY(condition)       __builtin_expect(!!(condition), 1)
#define WV_UNLIKELY(condition)     __builtin_expect(!!(condition), 0)
#define WV_NOINLINE                __attribute__((noinline))
#define WV_PRINTF(format_at, from) __attribute__((format(printf, format_at, from)))
#define WV_MAYBE_UNUSED            __attribute__((unused))
#define WV_IS_CONSTANT(value)      __builtin_constant_p(value)
// Keeps an `if` a real branch, which the host predicts, where a conditional move would stall it.
#define WV_KEEP_BRANCH() __asm__ volatile("")
// Hides where a value came from, so that it is worked out just here, whole, in a host register.
#define WV_HOLD(variable)    __asm__("" : "+r"(variable))
#define WV_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#define WV_UNROLLED          _Pragma("GCC unroll 32")
#else
#define WV_UNROLLED
#define WV_IS_CONSTANT(value) 0
#define WV_MAYBE_UNUSED
#define WV_KEEP_BRANCH()
#define WV_ASSUME(condition)
#define WV_HOLD(variable)
#define WV_LIKELY(condition)   (condition)
#define WV_UNLIKELY(condition) (condition)
#define WV_NOINLINE
#define WV_PRINTF(format_at, from)
#endif

// Forced inlining is for speed alone, and would make a sanitized CPU take minutes to compile.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(WV_SANITIZED)
#define WV_INLINE       static inline __attribute__((always_inline))
#define WV_IS_OPTIMISED 1
#else
#define WV_INLINE       static inline
#define WV_IS_OPTIMISED 0
#endif

#endif
