// The fast CPU, for mapped memory, while profiling.
#define RUN_SLICE wv_alone_run_fast_metered
#define METERED   true
#include "machine/alone/fast_cpu.h"
