// The built-ins of each file of this folder.
#pragma once

#include "program/operations/builtin.h"

namespace statesum {

Builtins core_builtins();
Builtins number_builtins();
Builtins elementary_builtins();
Builtins sequence_builtins();
Builtins mapping_builtins();
Builtins string_builtins();
Builtins draw_builtins();
Builtins simulated_draw_builtins();
Builtins decision_builtins();
Builtins seed_builtins();
Builtins lattice_builtins();
Builtins network_builtins();
Builtins object_builtins();
Builtins array_builtins();
Builtins filling_builtins();
Builtins script_builtins();
Builtins cache_builtins();
Builtins tick_builtins();

// What `sees=` is by default. Like a module, it equals only itself.
Value everything(Store& store);

}  // namespace statesum
