#include "script/estimates/histogram_kind.h"

#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/operations/operators.h"
#include "program/values/scalars.h"
#include "script/estimates/histograms.h"
#include "script/estimates/key_loops.h"

namespace statesum::script {
namespace {

class HistogramKind : public ScriptKind {
 public:
  using ScriptKind::ScriptKind;

  Value comparison(Runtime& runtime, Comparison comparison, Value key, Value value) const override {
    if (comparison != Comparison::in && comparison != Comparison::not_in) return {};
    if (listing_of(store_, value) == Listing::ranked)
      return apply_comparison(runtime, comparison, key, listed(store_, value));
    if (listing_of(store_, value) != Listing::keys) return {};
    if (!runtime.settle(key, Need::everything)) return runtime.wait();
    return has_key(estimates_, histogram_of(value), hashable(store_, key), comparison == Comparison::in);
  }

  Value magnitude(Runtime& /*runtime*/, Value value) const override {
    if (is_growing(value)) return {};
    if (listing_of(store_, value) == Listing::ranked)
      return Value::small(std::ssize(store_.items(listed(store_, value))));
    return listing_of(store_, value) != Listing::derived &&
                   total_of_counts(estimates_, histogram_of(value)).is_integer()
               ? kOne
               : Value();
  }

  Value item(Runtime& runtime, Value value, Value index) const override {
    if (is_growing(value)) return {};
    return listed(store_, value).is(Type::dict) ? entry(runtime, value, index, Value())
                                                : read_by_place(estimates_, runtime, value, index);
  }

  Value append(Runtime& runtime, Value value, Value item) const override {
    return is_growing(value) ? or_give_up(add_in_key_loop(estimates_, runtime, value, item)) : or_give_up({});
  }

  // As in `counts[key] /= n`. The entries are then no longer the counts.
  Value set_item(Runtime& runtime, Value value, Value key, Value item) const override {
    if (is_growing(value)) return add_in_key_loop(estimates_, runtime, value, item, key);
    if (!runtime.settle(key, Need::everything)) return runtime.wait();
    const Value dict = listed(store_, value);
    const bool has_all = is_complete(estimates_, value);
    if (!dict.is(Type::dict) || !dict_get(store_, dict, key) ||
        !(has_all || is_current_key(estimates_, value, key)))
      return {};

    dict_set(store_, dict, key, item);
    histogram_of(value).may_have_other_entries = true;
    relist(store_, value, has_all ? Listing::ranked : Listing::derived);
    return Value::none();
  }

  bool has_methods() const override { return true; }

 private:
  Histogram& histogram_of(Value value) const { return estimates_.histograms[store_.object(value).tag]; }

  bool is_growing(Value value) const { return listing_of(store_, value) == Listing::growing; }

  bool is_zero_without_key(Value value, Value key, Value entry) const {
    const auto count = histogram_of(value).counts.find(store_.key(hashable(store_, key)).bits());
    return count != histogram_of(value).counts.end() &&
           statistics_.are_equal_without(entry, kZero, {count->second});
  }

  // The keys that a run may lack must stay marked as such.
  Value merge_into(Runtime& runtime, Value dict, Value listing, ValueSpan plain) const {
    if (!plain[1].is(Type::dict)) return runtime.defer("samples._merge_pairs", std::array{dict, listing});
    if (is_complete(estimates_, listing) && has_sure_order(estimates_, listing))
      return runtime.defer("dict._merge", plain);
    if (!dict.is(Type::dict) || !store_.items(dict).empty()) return {};

    const Value copy = shallow_copy(store_, dict);
    Memory(estimates_.machine)
        .replace({{index_of(dict), listing_like(store_, listing, copy)}}, estimates_.drawn());
    return runtime.defer("dict._merge", std::array{copy, plain[1]});
  }

  // `otherwise` is unbound for `[]`.
  Value entry(Runtime& runtime, Value value, Value key, Value otherwise) const {
    if (!runtime.settle(key, Need::everything)) return runtime.wait();
    const Value dict = listed(store_, value);
    const Flavor flavor = store_.object(dict).flavor;
    const bool has_factory = flavor == Flavor::default_dict && !store_.object(dict).extra.is(Type::none);
    const bool has_default = otherwise.is_bound() || has_factory || flavor == Flavor::counter;
    const bool is_zero = otherwise.is_bound()
                             ? otherwise == kZero
                             : has_default && has_plain_default(estimates_.program, store_.object(dict));
    const bool is_listed = listing_of(store_, value) == Listing::keys;
    const auto is_there = [&] {
      return is_sure_to_have(estimates_, histogram_of(value), hashable(store_, key));
    };
    if (has_factory && !otherwise.is_bound() && !is_current_key(estimates_, value, key) && !is_there())
      histogram_of(value).may_have_gained_keys = true;

    if (const std::optional<Value> found = dict_get(store_, dict, key)) {
      // A script that would end in a KeyError is shown the count of all runs.
      const bool ends_script = !has_default && estimates_.is_script() && !estimates_.would_catch_here();
      const bool is_sure = (is_zero && (is_listed || is_zero_without_key(value, key, *found))) ||
                           ends_script || is_complete(estimates_, value) ||
                           is_current_key(estimates_, value, key) || (is_listed && is_there());
      return is_sure ? *found : Value();
    }

    if (has_factory && !otherwise.is_bound() && !(is_zero && is_listed)) return {};
    if (listing_of(store_, value) == Listing::ranked) {
      if (!otherwise.is_bound() && !is_zero) throw key_error(store_, key);
      return is_zero ? kZero : otherwise;
    }

    const Value count = or_give_up(count_under(estimates_, histogram_of(value), hashable(store_, key)));
    if (is_zero && (count == kZero || is_listed)) return count;
    if (count != kZero) return {};
    if (!otherwise.is_bound()) throw key_error(store_, key);
    return otherwise;
  }

  Value serve(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments,
              size_t position) const override {
    const std::string_view name = builtin.name;
    const Value value = arguments[position];
    if (!value.is(Type::histogram)) return {};
    if (is_growing(value))
      return position == 0 && is_one_of(name, {"sequence.append", "set.add"})
                 ? append(runtime, value, arguments[1])
                 : Value();
    const Listing listing = listing_of(store_, value);
    const Histogram& histogram = histogram_of(value);

    if (name == "builtins.len" && listing == Listing::ranked) return magnitude(runtime, value);
    if (name == "builtins.len")
      return listing != Listing::derived ? count_keys(estimates_, histogram) : Value();
    if (name == "dict.get")
      return entry(runtime, value, arguments[1], arguments[2].is_bound() ? arguments[2] : Value::none());
    if (name == "builtins._extreme" && listing == Listing::keys)
      return extreme_key(estimates_, histogram, Value::none(), arguments[1].as_word() != 0);
    if (name == "builtins.sum" && are_counts(value) && !histogram.may_have_other_entries &&
        !arguments[1].is_bound()) {
      if (const Value total = total_of_counts(estimates_, histogram); total.is_bound()) return total;
    }
    if (name == "builtins.sum")
      return runtime.defer("builtins._sum",
                           std::array{value, arguments[1].is_bound() ? arguments[1] : kZero});

    Values plain(arguments.begin(), arguments.end());
    for (Value& argument : plain) argument = listed(store_, argument);
    if (name == "builtins._extreme" && listing == Listing::ranked &&
        !holds_any(store_, plain[0], is_estimate))
      return runtime.defer(name, plain);
    if (name == "builtins._extreme" && (are_counts(value) || listing == Listing::ranked))
      return runtime.defer("builtins._extreme_by", plain);
    if (name == "dict._merge" && has_length(arguments[1]) && length(store_, arguments[1]) == 0)
      return Value::none();
    if (name == "dict._merge" && position == 1) return merge_into(runtime, arguments[0], value, plain);
    if (name == "sequence._replace" && arguments[1].is(Type::histogram)) {
      const Value sorted = listing_like(store_, arguments[1], plain[1]);
      Memory(estimates_.machine).replace({{index_of(arguments[0]), sorted}}, estimates_.drawn());
      return Value::none();
    }
    if (name == "sequence.reverse") {
      if (const Value ranks = ranks_of(store_, value); ranks.is(Type::list))
        store_.edit(value).items[2] =
            store_.list(Values(store_.items(ranks).rbegin(), store_.items(ranks).rend()));
      return runtime.defer(name, plain);
    }

    const bool lists_entries = is_one_of(name, {"dict.values", "dict.items"});
    if (!lists_entries && !is_one_of(name, {"dict.keys", "dict.copy", "sequence.copy", "builtins.list",
                                            "builtins.tuple", "builtins.iter"}))
      return {};
    const Value result = builtin.run({runtime, store_, plain});
    return make_listing(store_, result,
                        lists_entries && listing == Listing::keys ? Listing::entries : listing,
                        store_.object(value).tag, ranks_of(store_, value));
  }

  bool are_counts(Value value) const {
    const Value inner = listed(store_, value);
    return listing_of(store_, value) == Listing::entries && inner.is(Type::view) &&
           store_.object(inner).flavor == Flavor::values;
  }
};

}  // namespace

std::unique_ptr<StandIn> make_histogram_kind(Estimates& estimates) {
  return std::make_unique<HistogramKind>(estimates);
}

}  // namespace statesum::script
