// The fast CPU, for the slow and the fast rate, while profiling.
#define RUN_SLICE  wv_run_uniform_metered
#define BY_ADDRESS false
#define METERED    true
#include "machine/run/fast_cpu.h"
