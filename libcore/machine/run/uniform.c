// The fast CPU, for the slow and the fast rate.
#define RUN_SLICE  wv_run_uniform
#define BY_ADDRESS false
#define METERED    false
#include "machine/run/fast_cpu.h"
