#include "program/operations/token_options.h"

#include <algorithm>

#include "program/containers/sequences.h"
#include "program/operations/slots.h"
#include "program/values/tokens.h"

namespace statesum {

bool may_give_tokens(const Runtime& runtime, Site site, uint64_t values) {
  // Among fewer values, merging their permutations saves too little to be worth a wrong guess.
  constexpr uint64_t kFewestValues = 7;
  return values >= kFewestValues && runtime.shortcuts.has(Shortcut::tokens) && runtime.guesses.forgets &&
         !runtime.guesses.plain_draws.contains(site);
}

Value unnamed_part(const Guesses& guesses, Value domain) {
  const auto naming = guesses.namings.find(domain.bits());
  return naming == guesses.namings.end() ? domain : naming->second.others;
}

std::vector<TokenOption> token_options(Runtime& runtime, Value domain, Site site) {
  Store& store = runtime.store;
  std::vector<TokenOption> options;
  if (const auto naming = runtime.guesses.namings.find(domain.bits());
      naming != runtime.guesses.namings.end()) {
    for (const Value value : naming->second.named) options.push_back({value});
    domain = naming->second.others;
  }
  runtime.seen.token_sites.emplace(domain.bits(), site);

  const uint64_t used = store.host().tokens_in_use(domain);
  if (used + 1 >= uint64_t{1} << kTokenSerialBits) reject_token(make_token(domain, 0));
  for (uint64_t serial = 0; serial < used; ++serial) options.push_back({make_token(domain, serial)});

  // The other values differ only by what a list holds for them, and its slots are in order.
  const auto size = static_cast<uint64_t>(length(store, domain));
  const Values* slots = slots_of(store, domain);
  for (uint64_t first = used; first < size;) {
    uint64_t end = slots == nullptr ? size : first + 1;
    while (end < size && (*slots)[end] == (*slots)[first]) ++end;
    options.push_back({make_token(domain, first), end - first});
    first = end;
  }
  return options;
}

}  // namespace statesum
