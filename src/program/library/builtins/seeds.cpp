// A seed has no effect, unless it could make the draws of one run repeat. That is refused.
//
// Streams of numbers are independent, as far as anyone can tell, if their seeds differ. So a run keeps the
// seeds that it has used, as pairs of a kind of generator and a key; see `_note_seed` in prelude/random.py.

#include "program/library/builtins/groups.h"
#include "program/operations/builtin.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

// Equal for seeds that give the same stream. None stands for a seed that may be the same as any other.
Value key_of(Store& store, Value seed) {
  seed = bare(store, seed);
  if (seed.is(Type::string)) return seed;
  return seed.is_integer() ? store.integer(abs(store.to_integer(seed))) : Value::none();
}

// The arguments are the seeds so far, the kind, the seed, and whether it is for the module's own generator.
Value with_seed(const Call& call) {
  Store& store = call.store;
  if (call[2].is(Type::none)) return call[0];
  if (!call[2].is(Type::unknown) && !call.settle(2, Need::everything)) return call.runtime.wait();

  if (store.text(call[1]) != "random" && call[2].is_integer() && sign_of(store, call[2]) < 0)
    throw value_error("numpy takes no negative seed");
  if (store.text(call[1]) == "random" && call[2].is(Type::list)) throw unsupported("a list as a seed");

  Values seeds = store.items(call[0]);
  const auto is_same_kind = [&](Value pair) { return store.items(pair)[0] == call[1]; };
  const bool were_unused =
      call[3] == Value::boolean(true) && !call.runtime.seen.has_drawn && !call.runtime.seen.has_own_generator;
  if (were_unused) std::erase_if(seeds, is_same_kind);

  const Value key = key_of(store, call[2]);
  for (const Value pair : seeds) {
    const Value other = store.items(pair)[1];
    if (!is_same_kind(pair) || (other != key && !other.is(Type::none) && !key.is(Type::none))) continue;
    throw unsupported("a seed that could make the draws of one run repeat")
        .help("remove it: an exact answer needs no seed");
  }
  seeds.push_back(store.pair(call[1], key));
  return store.tuple(seeds);
}

// A generator of its own draws as the module does.
Value own_generator(const Call& call) {
  call.runtime.seen.has_own_generator = true;
  return call.store.immutable(Type::module, std::array{call[0]});
}

}  // namespace

Builtins seed_builtins() {
  return {
      {"random._with_seed", "seeds kind seed:nothing is_shared", with_seed},
      {"random._own_generator", "module", own_generator},
  };
}

}  // namespace statesum
