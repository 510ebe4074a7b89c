// The names that `from module import *` binds.
#pragma once

#include <string_view>

namespace statesum {

bool is_exported(std::string_view module, std::string_view name);

// Whether nothing is known of the module's names, so that it may replace any.
bool may_export_anything(std::string_view module);

}  // namespace statesum
