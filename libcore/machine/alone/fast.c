// The fast CPU, for mapped memory.
#define RUN_SLICE wv_alone_run_fast
#define METERED   false
#include "machine/alone/fast_cpu.h"
