#include "lattice/tracer/draws.h"

#include <algorithm>

#include "base/collections.h"
#include "base/text.h"
#include "program/containers/sequences.h"
#include "program/values/numeric.h"
#include "program/values/ranges.h"

namespace statesum::lattice {
namespace {

constexpr uint64_t kMostOptions = 100'000;
constexpr size_t kMostDraws = 3'000'000;

// A choice among more terms than this is made by its index.
constexpr int kFewTerms = 8;

bool has_population(std::string_view builtin) {
  return is_one_of(builtin, {"random.choice", "random._any_of", "random._weighted"});
}

bool has_objects(Session& session, Value value) {
  if (is_term(value) || !session.has_symbols(value)) return false;
  return !value.is(Type::tuple) || std::ranges::any_of(session.store.items(value), [&](Value item) {
    return has_objects(session, item);
  });
}

}  // namespace

Value make_law(Store& store, const Values& options, const Values& weights) {
  const Value domain = make_domain(store, options);
  Values sums(store.items(domain).size(), kZero);
  for (size_t index = 0; index < options.size(); ++index) {
    Value& sum = sums[*find_in(store, domain, options[index])];
    sum = sum_of(store, sum, weights[index]);
  }
  return store.pair(domain, store.tuple(sums));
}

bool Draws::is_draw(std::string_view builtin) {
  return has_population(builtin) || is_one_of(builtin, {"random.randint", "random.randrange",
                                                        "random.getrandbits", "random.binomialvariate"});
}

// Of what the machine's built-in has just given. The population's other items get the weight 0.
Value Draws::law_offered(Value result, ValueSpan population) const {
  Store& store = session_.store;
  const Draw& draw = session_.runtime.pending.draw;
  if (result == kDraws && draw.count > kMostOptions) session_.decline("this draw has too many options");

  Values options = result != kDraws ? Values{result} : draw.items;
  if (result == kDraws && draw.kind == Draw::Kind::integers) {
    for (options = {store.key(draw.subject)}; options.size() < draw.count;)
      options.push_back(sum_of(store, options.back(), draw.step));
  }
  const bool weighs_one = result != kDraws || session_.counts_runs;
  Values weights = weighs_one || draw.chances.empty()
                       ? Values(options.size(), weighs_one ? kOne : draw.equal_chance)
                       : draw.chances;

  options.insert(options.end(), population.begin(), population.end());
  weights.resize(options.size(), kZero);
  if (std::ranges::any_of(options, &Value::is_on_heap) || is_signal(options[0]))
    session_.decline("this draw is among containers that depend on other draws");
  return make_law(store, options, weights);
}

std::optional<Values> Draws::items_to_index(const Path& path, Value population) {
  const bool is_listed =
      (session_.holds(path, population, Type::list) || session_.holds(path, population, Type::deque)) &&
      session_.record(path, population).present.empty();
  if (!is_listed && !population.is(Type::tuple)) return std::nullopt;

  const Values& items =
      is_listed ? session_.record(path, population).items : session_.store.items(population);
  const bool needs_index =
      std::ranges::any_of(items, [&](Value item) { return has_objects(session_, item); }) ||
      std::ranges::count_if(items, [&](Value item) { return session_.has_symbols(item); }) > kFewTerms;
  return needs_index ? std::optional(items) : std::nullopt;
}

Value Draws::pick(Value index, const Values& items) {
  Value picked = items.back();
  for (int64_t place = std::ssize(items) - 1; place-- > 0;)
    picked = merger_.merge_values(test_option(terms_, index, Value::small(place)), items[place], picked);
  return picked;
}

Value Draws::call(Path& path, const BuiltinEntry& entry, const Function& run, Values arguments) {
  Store& store = session_.store;
  const std::string_view name = entry.builtin.name;
  const std::optional<Values> items =
      has_population(name) ? items_to_index(path, arguments[0]) : std::nullopt;
  if (items) arguments[0] = make_range(store, kZero, Value::small(std::ssize(*items)), kOne);

  const auto law_of = [&](ValueSpan values) {
    const Value result = run(values);
    return law_offered(result, name == "random._weighted" ? elements(store, values[0]) : Values());
  };
  const Recipe recipe = {Recipe::Kind::law, static_cast<uint32_t>(&entry - builtin_table().data())};
  Value drawn = draw(path, call_purely(session_, path, arguments, law_of, recipe));
  if (items) drawn = pick(drawn, *items);
  log(path, drawn);
  return drawn;
}

Value Draws::domain_of(Value law) {
  Store& store = session_.store;
  if (!is_term(law)) return store.items(law)[0];

  Values domains = mapped(possible_values(terms_, law), [&](Value each) { return store.items(each)[0]; });
  domains.erase(std::ranges::unique(domains).begin(), domains.end());
  Values options;
  for (const Value domain : domains) std::ranges::copy(store.items(domain), std::back_inserter(options));
  return domains.size() == 1 ? domains[0] : make_domain(store, std::move(options));
}

Value Draws::draw(Path& path, Value law) {
  Trace& trace = session_.trace;
  session_.runtime.seen.has_drawn = true;
  if (trace.unknowns.size() == kMostDraws) session_.decline("the model makes too many draws");
  if (path.draws == slots_.size()) slots_.emplace_back();

  const Value domain = domain_of(law);
  std::vector<Slot>& slots = slots_[path.draws++];
  auto slot = std::ranges::find(slots, domain, [&](const Slot& each) {
    return trace.gates->domain(trace.unknowns[each.unknown].term);
  });
  if (slot == slots.end()) {
    slot = slots.insert(slot, {trace.unknowns.size()});
    trace.unknowns.push_back({.term = trace.gates->unknown(domain), .span = session_.span});
  }
  slot->uses.push_back({path.guard, law});

  const Values& options = session_.store.items(domain);
  return options.size() == 1 ? options[0] : trace.unknowns[slot->unknown].term;
}

// By chance, a deal that is not made might as well be. Among runs it would count.
Values Draws::deal(const Path& path, const Values& deck, size_t count) {
  Trace& trace = session_.trace;
  session_.runtime.seen.has_drawn = true;
  if (trace.log || !trace.may_pool ||
      (session_.counts_runs && session_.guards.condition(path.guard) != kTrue))
    session_.decline("this shuffle cannot be followed");
  if (count == 0) return {};

  Trace::Deal deal = {make_law(session_.store, deck, Values(deck.size(), kOne))};
  const Value domain = session_.store.items(deal.law)[0];
  for (size_t card = 0; card < count; ++card) deal.cards.push_back(trace.gates->unknown(domain));
  return trace.deals.emplace_back(std::move(deal)).cards;
}

size_t Draws::log(const Path& path, Value value, Value width) {
  std::optional<std::vector<Trace::Entry>>& entries = session_.trace.log;
  if (!entries) return 0;
  if (!is_term(value) && session_.has_symbols(value))
    session_.decline("a sample would have to show an object");
  entries->push_back({session_.guards.condition(path.guard), value, width});
  return entries->size() - 1;
}

void Draws::finish() {
  for (const std::vector<Slot>& slots : slots_) {
    session_.store.budget().poll();
    for (const Slot& slot : slots) finish(slot);
  }
}

// Only the tests below the guard that all uses share are needed to tell them apart.
void Draws::finish(const Slot& slot) {
  Guards& guards = session_.guards;
  Guard shared = slot.uses[0].guard;
  for (const Use& use : slot.uses) shared = guards.common_ancestor(shared, use.guard);

  std::unordered_map<Guard, Value> conditions = {{shared, kTrue}};
  const auto condition_of = [&](Guard guard) {
    std::vector<Guard> open;
    for (; !conditions.contains(guard); guard = guards.parent(guard)) open.push_back(guard);
    Value condition = conditions[guard];
    for (const Guard next : open | std::views::reverse)
      condition = conditions[next] = compacted(terms_, terms_.both(condition, guards.test_as_written(next)));
    return condition;
  };

  Trace::Unknown& unknown = session_.trace.unknowns[slot.unknown];
  unknown.law = slot.uses.back().law;
  Value is_used = kFalse;
  for (const Use& use : slot.uses | std::views::reverse) {
    if (use.law != unknown.law)
      unknown.law = compacted(terms_, terms_.choice(condition_of(use.guard), use.law, unknown.law));
    if (session_.counts_runs) is_used = compacted(terms_, terms_.either(is_used, condition_of(use.guard)));
  }
  // Chances add up to 1, so a draw that is not made might as well be.
  unknown.is_drawn = session_.counts_runs ? terms_.both(guards.condition(shared), is_used) : kTrue;
}

}  // namespace statesum::lattice
