// The names that `from module import *` binds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace statesum {

bool is_exported(std::string_view module, std::string_view name);
std::vector<std::string> exported_names(std::string_view module);

// Whether nothing is known of the module's names, so that it may replace any.
bool may_export_anything(std::string_view module);

// Whether Python 3 or numpy 2 lacks the name, although statesum may serve it for the sake of old scripts.
bool is_obsolete(std::string_view name);

}  // namespace statesum
