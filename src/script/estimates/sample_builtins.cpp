#include "script/estimates/sample_builtins.h"

#include "program/containers/sequences.h"
#include "program/values/scalars.h"
#include "script/estimates/histograms.h"
#include "script/estimates/key_loops.h"
#include "script/trials/summing.h"

namespace statesum::script {
namespace {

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

// The script may change the one that it is given.
Value copy_of(Store& store, Value histogram) {
  return listing_like(store, histogram, shallow_copy(store, listed(store, histogram)));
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
    return is_whole && column.histogram.is_bound() ? copy_of(store, column.histogram) : Value::none();
  if (name != "samples._keep_histogram") return {};
  if (is_whole && call[1].is(Type::histogram))
    estimates.pinned.push_back(column.histogram = copy_of(store, call[1]));
  return call[1];
}

}  // namespace statesum::script
