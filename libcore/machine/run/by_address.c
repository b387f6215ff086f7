// The fast CPU, for the address-dependent rate.
#define RUN_SLICE  wv_run_by_address
#define BY_ADDRESS true
#define METERED    false
#include "machine/run/fast_cpu.h"
