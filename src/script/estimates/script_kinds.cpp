#include "script/estimates/script_kinds.h"

#include <set>
#include "program/containers/indexing.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/operations/operators.h"
#include "program/values/scalars.h"
#include "script/estimates/histograms.h"
#include "script/estimates/key_loops.h"
#include "script/trials/summing.h"

namespace statesum::script {
namespace {

using Order = Sample::Order;

class ScriptKind : public StandIn {
 public:
  explicit ScriptKind(Estimates& estimates)
      : estimates_(estimates), store_(estimates.store), statistics_(estimates.statistics) {}

 protected:
  Value unknown_for(Runtime& /*runtime*/, Value /*value*/) const final { return estimates_.drawn(); }
  Value or_give_up(Value result) const {
    if (!result.is_bound()) estimates_.give_up(estimates_.drawn());
    return result;
  }

  Estimates& estimates_;
  Store& store_;
  Statistics& statistics_;
};

bool is_operand(Value value) {
  return value.is_number() || value.is(Type::statistic);
}

class StatisticKind : public ScriptKind {
 public:
  using ScriptKind::ScriptKind;

  Value binary(Runtime& runtime, Operator operation, Value left, Value right) const override {
    left = bare(store_, left);
    right = bare(store_, right);
    if (is_operand(left) && is_operand(right))
      return or_give_up(if_of_use(statistics_.calculate(operation, as_number(left), as_number(right))));

    // A bar of a chart is only there to be looked at.
    if (right.is(Type::string)) std::swap(left, right);
    if (operation != Operator::multiply || !left.is(Type::string) || !right.is(Type::statistic)) return {};
    const Value times = cut_to_integer(
        store_, store_.rational(Rational(store_.to_double(statistics_[right].value))), ToInteger::nearest);
    return store_.allocate(Type::phrase, std::array{apply_binary(runtime, operation, left, times)});
  }

  Value comparison(Runtime& /*runtime*/, Comparison comparison, Value left, Value right) const override {
    left = bare(store_, left);
    right = bare(store_, right);
    if (comparison > Comparison::not_equal) return {};
    if (is_operand(left) && is_operand(right))
      return or_give_up(statistics_.compare(comparison, left, right));

    const auto is_no_number = [](Value value) { return value.is(Type::none) || value.is(Type::string); };
    const bool differ = comparison >= Comparison::equal && (is_no_number(left) || is_no_number(right));
    return differ ? Value::boolean(comparison == Comparison::not_equal) : Value();
  }

  Value magnitude(Runtime& runtime, Value statistic) const override {
    const std::optional<bool> truth = statistics_.truth_of(statistic);
    if (!truth || is_running_sum(estimates_, statistic)) give_up(runtime, statistic);
    estimates_.take_limit_at(runtime.site);
    return *truth ? kOne : kZero;
  }

 private:
  // A question has no use for a limit, and must report it if the operation fails in some runs.
  Value if_of_use(Value result) const {
    return estimates_.is_script() || !result.is(Type::statistic) || statistics_[result].is_mean ? result
                                                                                                : Value();
  }

  Value serve(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments,
              size_t position) const override {
    const std::string_view name = builtin.name;
    if (!arguments[position].is(Type::statistic)) return {};
    if (name == "builtins.sum") return runtime.defer("builtins._sum", arguments);
    if (name == "builtins.str" && estimates_.is_script())
      return runtime.defer("script._text_of", arguments.first(1));
    if (name == "builtins.range") return over_all_keys(runtime, arguments);
    if (name == "sequence.index" && position == 1 && arguments[0].is(Type::list)) {
      const Values& items = store_.items(arguments[0]);
      return std::ranges::count(items, arguments[1]) == 1 && estimates_.has_taken_limit()
                 ? Value::small(std::ranges::find(items, arguments[1]) - items.begin())
                 : Value();
    }

    Values operands;
    for (const Value argument : arguments) {
      if (argument.is_bound() && !argument.is(Type::none)) operands.push_back(bare(store_, argument));
    }
    if (!std::ranges::all_of(operands, is_operand)) return {};
    if (is_one_of(name, {"builtins.float", "fractions.Fraction"}))
      return operands.size() == 1
                 ? operands[0]
                 : if_of_use(statistics_.calculate(Operator::divide, operands[0], operands[1]));
    if (!name.starts_with("math.") &&
        !is_one_of(name, {"builtins.abs", "builtins.round", "builtins.int", "builtins.pow"}))
      return {};

    const auto function = [&runtime, &builtin, count = arguments.size()](ValueSpan values) {
      Values given(values.begin(), values.end());
      given.resize(count);
      return bare(runtime.store, builtin.run({runtime, runtime.store, given}));
    };
    const Value result = if_of_use(statistics_.apply(function, operands));
    if (result.is_bound() && name == "builtins.round" && position == 0)
      statistics_[result].is_rounded_share = statistics_[operands[0]].form == Statistic::Form::share;
    return result;
  }

  // `range(min(counts), max(counts) + 1)` lists the entries of a histogram.
  Value over_all_keys(Runtime& runtime, std::span<Value> arguments) const {
    Values bounds;
    for (const Value bound : arguments) {
      bounds.push_back(bound.is(Type::statistic) ? or_give_up(statistics_[bound].if_complete) : bound);
      if (!bound.is(Type::statistic)) continue;
      const double doubt = store_.to_double(difference_of(store_, statistics_[bound].value, bounds.back()));
      if (!estimates_.is_script() || !statistics_[bound].is_mean || std::abs(doubt) > 1e-13)
        estimates_.take_limit_at(runtime.site);
    }
    return runtime.defer("builtins.range", bounds);
  }
};

class SampleKind : public ScriptKind {
 public:
  using ScriptKind::ScriptKind;

  Value comparison(Runtime& runtime, Comparison comparison, Value item, Value sample) const override {
    if (comparison != Comparison::in && comparison != Comparison::not_in) return {};
    return runtime.defer("samples._is_among",
                         std::array{item, sample, Value::boolean(comparison == Comparison::in)});
  }

  Value magnitude(Runtime& runtime, Value sample) const override {
    return test_truth(runtime, length_of(Sample::of(store_, sample)));
  }

  Value item(Runtime& runtime, Value value, Value index) const override {
    Sample sample = Sample::of(store_, value);
    index = bare(store_, index);
    if (index.is(Type::slice) && store_.items(index) == Values(3, Value::none()))
      return sample.to_value(store_);
    if (!estimates_.is_regular(sample) || !sample.passes.is_small() || sample.order == Order::other)
      return {};

    if (index.is(Type::slice) && index.is_constant() && sample.order == Order::of_trials) {
      const Values& bounds = store_.items(index);
      sample.passes = Value::small(
          resolve_slice(store_, sample.passes.as_small(), bounds[0], bounds[1], bounds[2]).count);
      sample.order = Order::other;
      if (sample.passes.as_small() >= kFewestTrials) return sample.to_value(store_);
    }
    if (estimates_.column(sample.source).habit->has_others_than_numbers) return {};
    if (sample.order == Order::other)
      return runtime.defer("samples._some_items", std::array{value, sample.passes});

    if (!index.is_small()) return {};
    const int64_t size = sample.passes.as_small();
    const int64_t place = index.as_small() + (index.as_small() < 0 ? size : 0);
    if (place < 0 || place >= size) throw raised("IndexError", "index {} is out of range", index.as_small());
    if (sample.order == Order::of_trials) return runtime.defer("samples._any_item", {&value, 1});
    return runtime.defer(
        "samples._ranked_item",
        std::array{value, Value::small(sample.order == Order::ascending ? place : size - 1 - place)});
  }

  bool has_methods() const override { return true; }

 private:
  Value length_of(const Sample& sample) const {
    return estimates_.is_regular(sample) ? sample.passes : estimates_.column(sample.source).length;
  }

  Value serve(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments,
              size_t position) const override {
    const std::string_view name = builtin.name;
    Value value = arguments[position];
    if (name == "builtins._refill") {
      store_.edit(arguments[0]) = {.type = Type::iterator, .items = {value, kZero}};
      return Value::none();
    }
    if (position != 0 || value.is(Type::tuple)) return {};

    if (value.is(Type::iterator)) {
      if (name == "builtins.iter") return value;
      if (!is_one_of(name, {"builtins.list", "builtins.tuple", "builtins._sort", "builtins._extreme",
                            "builtins.set", "collections._tally"}))
        return {};
      value = std::exchange(store_.edit(value).items, {})[0];
    }
    return call_on(runtime, name, value, arguments.subspan(1));
  }

  Value call_on(Runtime& runtime, std::string_view name, Value value, std::span<Value> others) const {
    Sample sample = Sample::of(store_, value);
    if (name == "builtins.len") return length_of(sample);
    if (is_one_of(name, {"builtins.list", "builtins.tuple", "sequence.copy"})) return sample.to_value(store_);
    if (name == "builtins.iter") return store_.allocate(Type::iterator, std::array{value, kZero});
    if (name == "builtins.sum")
      return runtime.defer("builtins._sum", std::array{value, others[0].is_bound() ? others[0] : kZero});
    if (name == "builtins._sort" && others[0].is_word()) {
      sample.order = others[0].as_word() != 0 ? Order::descending : Order::ascending;
      return sample.to_value(store_);
    }
    if (name == "sequence._replace" && others[0].is(Type::sample)) {
      store_.edit(value).items = store_.items(others[0]);
      return Value::none();
    }

    constexpr auto kInPrelude = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"builtins._extreme", "samples._extreme_item"},
         {"builtins.all", "samples._all"},
         {"builtins.any", "samples._any"},
         {"builtins.set", "samples._members"},
         {"collections._tally", "samples._counted"},
         {"sequence.count", "samples._count"}});
    const auto* entry =
        std::ranges::find(kInPrelude, name, &std::pair<std::string_view, std::string_view>::first);
    if (entry == kInPrelude.end()) return {};
    Values arguments = {value};
    arguments.insert(arguments.end(), others.begin(), others.end());
    return runtime.defer(entry->second, arguments);
  }
};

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
           statistics_.value_without(entry, {count->second}) == kZero;
  }

  bool may_be_caught() const {
    const Stack& stack = estimates_.machine.stack();
    const uint32_t pc = stack.frames.back().pc;
    return estimates_.machine.may_be_caught(stack.frames.size() - 1, {pc, pc + 1});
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
      const bool ends_script = !has_default && estimates_.is_script() && !may_be_caught();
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
    if (name == "builtins.sum" && are_counts(value) && !arguments[1].is_bound()) {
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

class PhraseKind : public ScriptKind {
 public:
  using ScriptKind::ScriptKind;

  Value binary(Runtime& runtime, Operator operation, Value left, Value right) const override {
    const auto is_plain = [](Value value) {
      return value.is(Type::phrase) || value.is(Type::string) || value.is_small();
    };
    if (!is_plain(left) || !is_plain(right) ||
        (operation != Operator::add && operation != Operator::multiply))
      return {};
    return like(apply_binary(runtime, operation, text_in(store_, left), text_in(store_, right)),
                std::array{left, right});
  }

  bool has_methods() const override { return true; }

 private:
  Value like(Value text, ValueSpan sources) const {
    Values items = {text};
    for (const Value source : sources) {
      if (source.is(Type::phrase))
        items.insert(items.end(), store_.items(source).begin() + 1, store_.items(source).end());
    }
    return store_.allocate(Type::phrase, items);
  }

  Value serve(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments,
              size_t position) const override {
    const std::string_view name = builtin.name;
    if (position != 0 || !arguments[0].is(Type::phrase)) return {};

    Values plain(arguments.begin(), arguments.end());
    for (Value& argument : plain) argument = text_in(store_, argument);
    if (!std::ranges::all_of(plain, &Value::is_constant)) return {};
    if (name == "builtins.float") return rounded_share(arguments[0], builtin.run({runtime, store_, plain}));

    const bool gives_text = is_one_of(name, {"builtins.str", "builtins.format", "str.strip", "str.lstrip",
                                             "str.rstrip", "str.replace", "str.upper", "str.lower"});
    return gives_text ? like(builtin.run({runtime, store_, plain}), arguments) : Value();
  }

  // `float("%.2f" % share)` rounds it.
  Value rounded_share(Value phrase, Value rounded) const {
    const Values& items = store_.items(phrase);
    const Value share = items.size() == 2 ? estimates_.figures[items[1].as_small()].statistic : Value();
    if (!share.is_bound() || statistics_[share].form != Statistic::Form::share) return {};

    Statistic statistic = statistics_[share];
    return statistics_.add({.value = rounded,
                            .form = statistic.form,
                            .passes = statistic.passes,
                            .spread = statistic.spread,
                            .noise = statistic.noise,
                            .operands = {share},
                            .is_rounded_share = true});
  }
};

// With each statistic at its value, for sorting.
Value limits_in(Estimates& estimates, Value value) {
  if (!value.is(Type::tuple) || !value.is_on_heap()) return estimates.statistics.value_of(value);
  Values items = estimates.store.items(value);
  for (Value& item : items) item = limits_in(estimates, item);
  return estimates.store.tuple(items);
}

// The order of a list that is shuffled outside any trial is simply not known.
bool scramble(Store& store, Value list) {
  if (!list.is(Type::list) || store.items(list).size() < 2) return false;
  const Values& items = store.items(list);
  if (!are_ties_alike(store, items) && !std::ranges::all_of(items, &Value::is_on_heap)) return false;
  store.edit(list).scrambled = true;
  store.edit(list).tag = kShuffledEarlier;
  return true;
}

// The sum of the squares of what each pass has added to a tally. A counter may have values without end, and
// so cannot be squared within a run. None if the tally is not exact.
Value sum_of_squares(Estimates& estimates, Value total) {
  if (!total.is(Type::statistic)) return Value::none();
  const Statistic tally = estimates.statistics[total];
  if (!tally.tally || !tally.is_mean || tally.noise) return Value::none();

  Trial& trial = estimates.trials[tally.tally->trial];
  const Value mean = mean_square(estimates, trial, tally.tally->column);
  const double size = estimates.store.to_double(mean);
  return estimates.tally_of({mean, size * size}, trial.passes);
}

Value serve_histograms(Estimates& estimates, std::string_view name, const Call& call) {
  Store& store = call.store;
  if (call[0].is(Type::histogram) && listing_of(store, call[0]) == Listing::growing) return {};
  if (name == "samples._is_listing") return Value::boolean(call[0].is(Type::histogram));
  if (name == "samples._listed") return listed(store, call[0]);
  if (name == "samples._ranking") {
    const bool is_plain = !call[0].is(Type::histogram) && !holds_any(store, call[2], is_estimate);
    return is_plain ? call[1] : make_ranking(estimates, call[0], call[1], call[2]);
  }
  if (name == "samples._like" && !call[0].is(Type::histogram)) return call[1];
  if (!call[0].is(Type::histogram)) return {};

  const uint32_t id = store.object(call[0]).tag;
  const Histogram& histogram = estimates.histograms[id];
  if (name == "samples._like") return make_listing(store, call[1], listing_of(store, call[0]), id);
  if (name == "samples._is_endless") return Value::boolean(!histogram.table.rest.is_zero());
  if (name == "samples._extreme_key")
    return extreme_key(estimates, histogram, call[1], call[2].as_word() != 0);
  if (name == "samples._quantile")
    return quantile(estimates, histogram, call[1], store.to_rational(call[2]), store.to_rational(call[3]));
  return {};
}

}  // namespace

std::vector<std::unique_ptr<StandIn>> install_script_kinds(Overseer& overseer, Estimates& estimates) {
  std::vector<std::unique_ptr<StandIn>> kinds;
  const auto add = [&](Type type, std::unique_ptr<StandIn> kind) {
    install(overseer, type, *kinds.emplace_back(std::move(kind)));
  };
  add(Type::statistic, std::make_unique<StatisticKind>(estimates));
  add(Type::sample, std::make_unique<SampleKind>(estimates));
  add(Type::histogram, std::make_unique<HistogramKind>(estimates));
  add(Type::phrase, std::make_unique<PhraseKind>(estimates));
  return kinds;
}

Value serve_samples(Estimates& estimates, std::string_view name, const Call& call) {
  Store& store = call.store;
  if (name == "samples._is_driving") return Value::boolean(true);
  if (call.arguments.empty()) return {};

  if (name == "samples._holds_estimates") return Value::boolean(holds_any(store, call[0], is_estimate));
  if (name == "samples._scramble") return Value::boolean(scramble(store, call[0]));
  if (name == "samples._sum_of_squares") return sum_of_squares(estimates, call[0]);
  if (name == "samples._limits_in") return limits_in(estimates, call[0]);
  if (name == "samples._one_item") {
    if (!call[0].is(Type::statistic)) return call[0];
    const Statistic mean = estimates.statistics[call[0]];
    return estimates.statistics.add({.value = mean.value, .is_mean = mean.is_mean, .noise = mean.noise});
  }

  const Value list = call[0].is(Type::array) ? store.items(call[0])[0] : call[0];
  if (!list.is(Type::sample)) return serve_histograms(estimates, name, call);
  const Sample sample = Sample::of(store, list);
  Column& column = estimates.column(sample.source);
  const bool is_whole = sample.passes == estimates.trials[sample.source.trial].passes;
  if (name == "samples._passes_of") return sample.passes;
  if (name == "samples._known_histogram")
    return is_whole && column.histogram.is_bound() ? column.histogram : Value::none();
  if (name != "samples._keep_histogram") return {};
  if (is_whole && call[1].is(Type::histogram)) estimates.pinned.push_back(column.histogram = call[1]);
  return call[1];
}

}  // namespace statesum::script
