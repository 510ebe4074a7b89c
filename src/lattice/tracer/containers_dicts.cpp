// Dicts, whose keys are constants. Each entry has a condition under which it is there.
#include "lattice/tracer/containers.h"
#include "program/containers/mappings.h"
#include "program/values/errors.h"

namespace statesum::lattice {
namespace {

constexpr size_t kFewKeys = 16;

}  // namespace

bool Containers::is_simple_key(Value key) {
  return !session_.has_symbols(key) && operators_.is_hashable(key) && hashable(session_.store, key) == key;
}

// A shared index covers only keys that all its records have, so one that is shared is not extended.
std::optional<size_t> Containers::find_entry(Path& path, Value dict, Value key) {
  Store& store = session_.store;
  const auto indexed = [&] {
    const Record& record = session_.record(path, dict);
    return record.index ? record.index->size() : 0;
  };
  if (session_.record(path, dict).size() > 2 * indexed() + kFewKeys ||
      (session_.record(path, dict).index.use_count() == 1 &&
       session_.record(path, dict).size() > indexed() + kFewKeys)) {
    Record& record = path.heap.edit(index_of(dict));
    if (record.index.use_count() != 1) record.index = std::make_shared<WordIndex>();
    for (size_t place = record.index->size(); place < record.size(); ++place)
      record.index->push_back(store.key(record.items[2 * place]).bits());
  }

  const Record& record = session_.record(path, dict);
  const Value wanted = store.key(key);
  if (record.index) {
    if (const std::optional<size_t> found = record.index->find(wanted.bits())) return found;
  }
  for (size_t place = indexed(); place < record.size(); ++place) {
    if (store.key(record.items[2 * place]) == wanted) return place;
  }
  return std::nullopt;
}

Value Containers::get_entry(Path& path, Value dict, Value key) {
  const std::optional<size_t> place = find_entry(path, dict, key);
  const Record& record = session_.record(path, dict);
  const Value presence = place ? record.presence(*place) : kFalse;
  const Value value = place ? record.items[2 * *place + 1] : kZero;
  if (presence == kTrue || record.flavor == Flavor::counter) return value;

  const Value factory = record.flavor == Flavor::default_dict ? record.extra : Value::none();
  if (factory.is(Type::none)) {
    session_.fail_if(path, terms_.negation(presence), key_error(session_.store, key));
  } else if (counts_from_zero(record)) {
    set_entry(path, dict, key, value);
  } else if (session_.concrete(path, presence) == kFalse) {
    throw Deferred{"dict._missing", {dict, key, factory}};
  }
  return value;
}

bool Containers::has_entries(const Path& path, Value dict, Value key) {
  return session_.holds(path, dict, Type::dict) && operators_.is_hashable(key);
}

Value Containers::get_or(Path& path, Value dict, Value key, Value otherwise) {
  key = as_constant(path, key);
  if (!is_simple_key(key)) return {};

  const std::optional<size_t> place = find_entry(path, dict, key);
  if (!place) return otherwise;
  const Record& record = session_.record(path, dict);
  const Value value = record.items[2 * *place + 1];
  return otherwise == kZero ? value : merger_.merge_values(record.presence(*place), value, otherwise);
}

void Containers::set_entry(Path& path, Value dict, Value key, Value value) {
  const std::optional<size_t> place = find_entry(path, dict, key);
  Record& record = session_.edit(path, dict);
  if (!place) {
    session_.expect_growth(record.items);
    record.items.insert(record.items.end(), {key, value});
    if (!record.present.empty()) record.present.push_back(kTrue);
    ++record.layout;
    return;
  }

  record.items[2 * *place + 1] = value;
  if (record.presence(*place) == kTrue) return;
  if (record.items[2 * *place] != key) session_.decline("a dict may have either of True and 1 as a key");
  record.present[*place] = kTrue;
  ++record.layout;
}

bool Containers::counts_from_zero(const Record& dict) const {
  return dict.flavor == Flavor::default_dict && dict.extra == session_.program.library("builtins.int");
}

bool Containers::has_simple_keys(const Path& path, Value dict, Value key) {
  return terms_.gates != nullptr && is_term(key) && session_.holds(path, dict, Type::dict) &&
         std::ranges::all_of(possible_values(terms_, key),
                             [&](Value option) { return is_simple_key(option); });
}

Value Containers::get_each_count(Path& path, Value dict, Value key) {
  Value count;
  for (const Value option : possible_values(terms_, key)) {
    const Value own = get_or(path, dict, option, kZero);
    count = count.is_bound() ? merger_.merge_values(test_option(terms_, key, option), own, count) : own;
  }
  const auto is_there = [&](Value option) {
    const std::optional<size_t> place = find_entry(path, dict, option);
    return place && session_.record(path, dict).presence(*place) == kTrue;
  };
  if (!std::ranges::all_of(possible_values(terms_, key), is_there)) set_each_entry(path, dict, key, Value());
  return count;
}

// An unbound value only makes sure that the entry is there.
void Containers::set_each_entry(Path& path, Value dict, Value key, Value value) {
  for (const Value option : possible_values(terms_, key)) {
    const Value is_it = test_option(terms_, key, option);
    const std::optional<size_t> known = find_entry(path, dict, option);
    Record& record = session_.edit(path, dict);
    const size_t place = known.value_or(record.size());
    if (!known || record.presence(place) != kTrue) {
      record.present.resize(record.size(), kTrue);
      if (!known) record.items.insert(record.items.end(), {option, kZero});
      if (record.items[2 * place] != option)
        session_.decline("a dict may have either of True and 1 as a key");
      record.present.resize(record.size(), kFalse);
      record.present[place] = terms_.either(record.present[place], is_it);
      record.is_unordered = true;
      ++record.layout;
    }
    Value& entry = record.items[2 * place + 1];
    if (value.is_bound()) entry = merger_.merge_values(is_it, terms_.gates->given(value, key, option), entry);
  }
}

}  // namespace statesum::lattice
