// The fast CPU, for the address-dependent rate, while profiling.
#define RUN_SLICE  wv_run_by_address_metered
#define BY_ADDRESS true
#define METERED    true
#include "machine/run/fast_cpu.h"
