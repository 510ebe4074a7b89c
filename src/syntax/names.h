// Where Python takes two spellings for one name, or one spelling for two.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "syntax/tree.h"

namespace statesum::syntax {

// The name in Unicode's form NFKC, as Python reads it. Nothing if that takes more than a few common
// replacements, such as mu for the micro sign.
std::optional<std::string> normalized_name(std::string_view name);

// Within a class `Purse`, `__coins` means `_Purse__coins`.
void mangle_private_names(Node& tree, std::string_view class_name = "");

}  // namespace statesum::syntax
