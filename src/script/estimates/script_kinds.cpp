#include "script/estimates/script_kinds.h"

#include "program/containers/indexing.h"
#include "program/containers/sequences.h"
#include "program/operations/operators.h"
#include "program/values/scalars.h"
#include "script/estimates/histogram_kind.h"
#include "script/estimates/key_loops.h"

namespace statesum::script {
namespace {

using Order = Sample::Order;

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
                            .limit = statistic.limit.is_bound() ? Value::none() : Value(),
                            .operands = {share},
                            .is_rounded_share = true});
  }
};

}  // namespace

std::vector<std::unique_ptr<StandIn>> install_script_kinds(Overseer& overseer, Estimates& estimates) {
  std::vector<std::unique_ptr<StandIn>> kinds;
  const auto add = [&](Type type, std::unique_ptr<StandIn> kind) {
    install(overseer, type, *kinds.emplace_back(std::move(kind)));
  };
  add(Type::statistic, std::make_unique<StatisticKind>(estimates));
  add(Type::sample, std::make_unique<SampleKind>(estimates));
  add(Type::histogram, make_histogram_kind(estimates));
  add(Type::phrase, std::make_unique<PhraseKind>(estimates));
  return kinds;
}

}  // namespace statesum::script
