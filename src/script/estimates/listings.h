// A container that has an item for each key of a histogram, or that has been sorted by estimates.
//
// It is a Type::histogram, whose tag is the number of its Histogram. It lists every key that can occur, in an
// order that a run need not share. So an item may be read by its place only where that place is sure.
#pragma once

#include "script/estimates/estimates.h"

namespace statesum::script {

enum class Listing : uint8_t {
  keys,
  entries,  // one item for each key
  derived,  // anything that a loop over the keys has built
  ranked,   // every run has just these items
  growing,  // such a loop is building it, and may only add to it; in place of its ranks it holds that loop
};

// `ranks` is the list that the items were sorted by. It is None for the order in which a run meets the keys,
// and True for an order that is in no doubt.
Value make_listing(Store& store, Value container, Listing listing, uint32_t histogram,
                   Value ranks = Value::none());

inline Value listed(const Store& store, Value value) {
  return value.is(Type::histogram) ? store.items(value)[0] : value;
}
inline Listing listing_of(const Store& store, Value listing) {
  return static_cast<Listing>(store.items(listing)[1].as_small());
}
inline void relist(Store& store, Value listing, Listing kind) {
  store.edit(listing).items[1] = Value::small(static_cast<int64_t>(kind));
}
inline Value ranks_of(const Store& store, Value listing) {
  return store.items(listing)[2];
}

inline Value listing_like(Store& store, Value listing, Value container) {
  return make_listing(store, container, listing_of(store, listing), store.object(listing).tag,
                      ranks_of(store, listing));
}

// Whether every run has all its items, and whether it has them in this order.
bool is_complete(const Estimates& estimates, Value listing);
bool has_sure_order(Estimates& estimates, Value listing);

// Whether a run is all but sure to have these very items in this order.
bool is_as_in_a_run(Estimates& estimates, Value listing);

// What `sorted(source)` gives. `items` and `ranks` are lists in its order.
Value make_ranking(Estimates& estimates, Value source, Value items, Value ranks);

// The item or the slice, or an unbound value if a run may well have another there.
Value read_by_place(Estimates& estimates, Runtime& runtime, Value listing, Value index);

}  // namespace statesum::script
