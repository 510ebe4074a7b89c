#include "script/estimates/listings.h"

#include "program/containers/indexing.h"
#include "program/containers/sequences.h"
#include "program/operations/operators.h"
#include "script/values/stand_in.h"

namespace statesum::script {
namespace {

// How sure it is that two neighbors come in their order.
enum class Cut : uint8_t { sure, in_limit, tied, equal };

Cut cut_between(Estimates& estimates, Value a, Value b) {
  Store& store = estimates.store;
  if (a.is(Type::tuple) && b.is(Type::tuple)) {
    for (size_t part = 0; part < std::min(store.items(a).size(), store.items(b).size()); ++part) {
      const Cut cut = cut_between(estimates, store.items(a)[part], store.items(b)[part]);
      if (cut != Cut::equal) return cut;
    }
    return Cut::equal;
  }
  if (a.is_on_heap() || b.is_on_heap()) return Cut::tied;
  if (!a.is(Type::statistic) && !b.is(Type::statistic))
    return store.key(a) == store.key(b) ? Cut::equal : Cut::sure;

  const Value gap = estimates.statistics.calculate(Operator::subtract, bare(store, a), bare(store, b));
  if (!gap.is_bound() || !estimates.statistics.is_clear_of_zero(estimates.statistics[gap], 0))
    return Cut::tied;
  return estimates.is_script() && estimates.statistics.truth_of(gap) ? Cut::sure : Cut::in_limit;
}

// Between that place and the one before.
Cut cut_at(Estimates& estimates, Value ranks, int64_t place) {
  if (ranks.is(Type::boolean)) return Cut::sure;
  if (ranks.is(Type::none)) return Cut::tied;
  const Values& all = estimates.store.items(ranks);
  return place <= 0 || place >= std::ssize(all) ? Cut::sure
                                                : cut_between(estimates, all[place - 1], all[place]);
}

Cut worst_cut(Estimates& estimates, Value ranks, Cut if_equal) {
  if (!ranks.is(Type::list)) return cut_at(estimates, ranks, 0);
  Cut worst = Cut::sure;
  for (int64_t place = 1; place < std::ssize(estimates.store.items(ranks)); ++place) {
    const Cut cut = cut_at(estimates, ranks, place);
    worst = std::max(worst, cut == Cut::equal ? if_equal : cut);
  }
  return worst;
}

// Whether every run has the items between those places.
bool are_present(Estimates& estimates, Value listing, int64_t begin, int64_t end) {
  if (is_complete(estimates, listing)) return true;
  const Store& store = estimates.store;
  const Listing kind = listing_of(store, listing);
  if (!estimates.is_script() || kind == Listing::derived) return false;

  const std::map<uint64_t, Value>& counts = estimates.histograms[store.object(listing).tag].counts;
  const Values& items = store.items(listed(store, listing));
  return std::all_of(items.begin() + begin, items.begin() + end, [&](Value item) {
    Value count = kind == Listing::entries && item.is(Type::tuple) ? store.items(item).back() : item;
    if (kind == Listing::keys) {
      const auto entry = counts.find(store.key(item).bits());
      count = entry != counts.end() ? entry->second : Value();
    }
    return count.is(Type::statistic) && estimates.statistics.truth_of(count);
  });
}

// Whether a run has the same items as the listing on each side of an index or a slice's bound.
bool is_sure_bound(Estimates& estimates, Runtime& runtime, Value listing, int64_t bound) {
  const int64_t size = std::ssize(estimates.store.items(listed(estimates.store, listing)));
  const int64_t place = std::clamp<int64_t>(bound < 0 ? size + bound : bound, 0, size);
  const bool is_endless = !estimates.histograms[estimates.store.object(listing).tag].table.rest.is_zero();
  if (bound == 0 || (bound >= size && !is_endless)) return true;

  const Cut cut = cut_at(estimates, ranks_of(estimates.store, listing), place);
  if (cut >= Cut::tied || !are_present(estimates, listing, bound < 0 ? place : 0, bound < 0 ? size : place))
    return false;
  if (cut == Cut::in_limit) estimates.take_limit_at(runtime.site);
  return true;
}

Value read_slice(Estimates& estimates, Runtime& runtime, Value listing, Value slice) {
  Store& store = estimates.store;
  const Values bounds = store.items(slice);
  const bool is_whole = bounds[0].is(Type::none) && bounds[1].is(Type::none);
  if (!bounds[2].is(Type::none) && !(is_whole && bounds[2] == Value::small(-1))) return {};
  for (const Value bound : std::span(bounds).first(2)) {
    if (!bound.is(Type::none) &&
        !(bound.is_small() && is_sure_bound(estimates, runtime, listing, bound.as_small())))
      return {};
  }

  const Value items = read_item(runtime, listed(store, listing), slice);
  const Value ranks = ranks_of(store, listing);
  const SliceRange kept =
      resolve_slice(store, std::ssize(store.items(listed(store, listing))), bounds[0], bounds[1]);
  const Listing kind = is_whole ? listing_of(store, listing)
                       : are_present(estimates, listing, kept.start, kept.start + kept.count)
                           ? Listing::ranked
                           : Listing::derived;
  return make_listing(store, items, kind, store.object(listing).tag,
                      ranks.is(Type::list) ? read_item(runtime, ranks, slice) : ranks);
}

}  // namespace

Value make_listing(Store& store, Value container, Listing listing, uint32_t histogram, Value ranks) {
  return make_object(store, Type::histogram,
                     std::array{container, Value::small(static_cast<int64_t>(listing)), ranks}, histogram);
}

bool is_complete(const Estimates& estimates, Value listing) {
  const Histogram& histogram = estimates.histograms[estimates.store.object(listing).tag];
  return listing_of(estimates.store, listing) == Listing::ranked ||
         (histogram.is_certain && !histogram.may_have_gained_keys);
}

bool has_sure_order(Estimates& estimates, Value listing) {
  return worst_cut(estimates, ranks_of(estimates.store, listing), Cut::tied) == Cut::sure;
}

bool is_as_in_a_run(Estimates& estimates, Value listing) {
  const Value items = listed(estimates.store, listing);
  return has_sure_order(estimates, listing) && (items.is(Type::list) || items.is(Type::tuple)) &&
         are_present(estimates, listing, 0, std::ssize(estimates.store.items(items)));
}

// Equal ranks keep the order of the source.
Value make_ranking(Estimates& estimates, Value source, Value items, Value ranks) {
  Store& store = estimates.store;
  if (source.is(Type::histogram))
    return make_listing(store, items, listing_of(store, source), store.object(source).tag, ranks);
  if (worst_cut(estimates, ranks, Cut::sure) == Cut::sure) return items;

  estimates.histograms.push_back({.passes = kZero});
  return make_listing(store, items, Listing::ranked, static_cast<uint32_t>(estimates.histograms.size() - 1),
                      ranks);
}

Value read_by_place(Estimates& estimates, Runtime& runtime, Value listing, Value index) {
  Store& store = estimates.store;
  const Value items = listed(store, listing);
  index = bare(store, index);
  if (!items.is(Type::list) && !items.is(Type::tuple)) return {};
  if (index.is(Type::slice)) return read_slice(estimates, runtime, listing, index);
  if (!index.is_small()) return {};

  const int64_t place = index.as_small();
  const int64_t size = std::ssize(store.items(items));
  if (place >= size - 1 && !are_present(estimates, listing, 0, size)) return {};
  const bool is_sure = is_sure_bound(estimates, runtime, listing, place) &&
                       is_sure_bound(estimates, runtime, listing, place + 1);
  return is_sure ? read_item(runtime, items, index) : Value();
}

}  // namespace statesum::script
