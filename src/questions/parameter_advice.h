// What a failure may owe to the parameters, as they are written. `function` is the model, or null for a
// script.
#pragma once

#include <statesum/statesum.h>
#include <string>
#include "base/failure.h"
#include "syntax/tree.h"

namespace statesum {

// Names those that may be sizes. It is "" if there are none.
std::string advice_on_sizes(const syntax::Node* function, const Parameters& given);

// For a fault that a bare word such as `p=p` may have caused, by being a string. Otherwise it is "".
std::string advice_on_bare_words(const syntax::Node* function, const Parameters& given, const Failure& fault);

}  // namespace statesum
