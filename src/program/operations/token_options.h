// The options of a uniform draw that gives tokens; see values/tokens.h.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

// Whether the draws of that place, among that many values, are still guessed to need no more than tokens.
bool may_give_tokens(const Runtime& runtime, Site site, uint64_t values);

struct TokenOption {
  Value value;         // a token, or a named value
  uint64_t count = 1;  // how many of the domain's values it stands for
};

// Together they stand for each value of the domain once.
std::vector<TokenOption> token_options(Runtime& runtime, Value domain, Site site);

// The domain of the tokens that such a draw gives, which lacks the named values.
Value unnamed_part(const Guesses& guesses, Value domain);

}  // namespace statesum
