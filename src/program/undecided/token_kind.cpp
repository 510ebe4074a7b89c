#include "program/undecided/token_kind.h"

#include "program/containers/indexing.h"
#include "program/containers/sequences.h"
#include "program/operations/runtime.h"
#include "program/values/tokens.h"

namespace statesum {

namespace {

// False if they are too many, or would leave too few.
bool name_values(const WrongGuess& guess, const Revision& revision) {
  constexpr size_t kMostNamed = 16;
  constexpr int64_t kLargestDomain = 4096;
  Store& store = revision.store;
  if (!guess.singled_out.is_bound() || !revision.guesses.is_bold() ||
      length(store, guess.value) > kLargestDomain)
    return false;

  std::map<uint64_t, Naming>& namings = revision.guesses.namings;
  const auto earlier =
      std::ranges::find(namings, guess.value, [](const auto& entry) { return entry.second.others; });
  Values named = earlier == namings.end() ? Values() : earlier->second.named;
  Values others;
  for (const Value value : elements(store, guess.value))
    (std::ranges::count(store.items(guess.singled_out), value) > 0 ? named : others).push_back(value);
  if (named.size() > kMostNamed || others.size() < 2 || std::ssize(others) == length(store, guess.value))
    return false;

  namings[earlier == namings.end() ? guess.value.bits() : earlier->first] = {named, store.tuple(others)};
  return true;
}

class Tokens : public Undecided {
 public:
  // Equality, sets and dicts know of tokens. Anything else fails on one, which `check_fault` sees to.
  bool settle(Runtime& /*runtime*/, Value /*token*/, Need /*need*/) const override { return true; }

  // A token is no number and no string, so the fault may be only its doing.
  void check_fault(Store& /*store*/, ValueSpan held) const override {
    if (const auto token = std::ranges::find_if(held, is_token); token != held.end()) reject_token(*token);
  }

  Value canonical(Value token, Renaming& renaming) const override {
    return make_token(domain_of(token), renaming.number_of(domain_of(token), serial_of_token(token)));
  }

  void withdraw(const WrongGuess& guess, const Revision& revision) const override {
    if (name_values(guess, revision)) return;
    for (const auto& [domain, site] : revision.seen.token_sites) {
      // Its cards may now be read in another way.
      if (domain == guess.value.bits() && revision.guesses.plain_draws.insert(site).second)
        revision.guesses.scans.erase(site);
    }
  }

  Value example(Store& store, Value token, Luck& luck) const override {
    const Value domain = domain_of(token);
    const uint64_t place = luck.place_of(domain, token, length(store, domain));
    return get_item(store, domain, Value::small(static_cast<int64_t>(place)));
  }
};

}  // namespace

const Undecided& token_kind() {
  static const Tokens kKind;
  return kKind;
}

}  // namespace statesum
