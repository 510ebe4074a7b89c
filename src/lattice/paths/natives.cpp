#include "lattice/paths/natives.h"

#include <algorithm>
#include <unordered_set>

#include "base/collections.h"
#include "lattice/terms/declined.h"
#include "program/containers/attributes.h"

namespace statesum::lattice {
namespace {

constexpr int kDeepestValue = 200;
constexpr size_t kMostTermsInCall = 2000;

// In the tag of a frozen container, beside its flavor: every other item says whether the next is there.
constexpr uint32_t kHasPresence = 1 << 8;

bool is_container(Type type) {
  return type == Type::list || type == Type::set || type == Type::dict;
}

bool is_immutable(Type type) {
  return type == Type::tuple || type == Type::frozenset || type == Type::slice || type == Type::function ||
         type == Type::method || type == Type::lattice || type == Type::record;
}

// The tracer's uniforms and texts have nothing in common with the machine's.
bool is_own_kind(Type type) {
  return type == Type::uniform || type == Type::pool || type == Type::string;
}

// For one combination of values, an operation has left itself to the prelude, or has given a part of an
// argument, which a copy would not stand for.
struct NeedsKnownValues : Declined {
  NeedsKnownValues() : Declined{"this call cannot be followed on values that depend on the cells"} {}
};

// Copies records out to the machine, and their changes back.
class Exporter {
 public:
  Exporter(Session& session, Path& path) : session_(session), path_(path), importer_(session, path, false) {}

  Value call(const Values& arguments, const Function& operation, bool in_depth) {
    Values exported;
    for (const Value argument : arguments) {
      may_use_originals_ = in_depth && !exported.empty();
      exported.push_back(export_value(argument, in_depth ? kDeepestValue : 1, in_depth));
    }

    Runtime& runtime = session_.runtime;
    const Value result = operation(exported);
    if (result == kDefers)
      throw Deferred{runtime.pending.deferred_function,
                     importer_.import_all(runtime.pending.deferred_arguments)};
    if (is_signal(result)) session_.decline("the model draws something besides its lattice");

    // Equal containers that were worked out from cells may be one or two, and a deep copy would show which.
    if (in_depth && result.is_on_heap() && has_lookalikes_)
      session_.decline("containers that were worked out from cells may be the same");

    write_back();
    const Value imported = importer_.import(result);
    session_.store.drop_state();
    return imported;
  }

 private:
  Value export_value(Value value, int levels, bool in_depth) {
    Store& store = session_.store;
    if (levels == 0 && in_depth) session_.decline("containers are nested too deeply");
    if (levels == 0) return value;
    if (is_object(value)) return export_object(value, levels, in_depth);
    if (is_symbol(value) && in_depth) session_.decline("this use of a value is not one that can be followed");
    if (!value.is_object()) return value;

    if (is_container(value.type())) {
      has_lookalikes_ |= !thawed_.insert(value.bits()).second;
      const Value copy = thawed(store, value);
      frozen_.emplace_back(copy, store.items(copy));
      importer_.identify(copy, value);
      return copy;
    }
    const bool has_parts = value.is(Type::tuple) || value.is(Type::record);
    if (in_depth && has_parts) return export_parts(value, levels - 1, true);
    return method_tag(store, value) == kSuper ? export_parts(value, levels, in_depth) : value;
  }

  Value export_parts(Value whole, int levels, bool in_depth) {
    if (!session_.has_symbols(whole)) return whole;
    const Object& object = session_.store.object(whole);
    const Values items =
        mapped(object.items, [&](Value item) { return export_value(item, levels, in_depth); });
    return session_.store.immutable(object.type, items, object.tag);
  }

  Value export_object(Value object, int levels, bool in_depth) {
    if (const auto found = copies_.find(object.bits()); found != copies_.end()) return found->second;
    const Record& record = session_.record(path_, object);
    if (is_own_kind(record.type)) return in_depth ? export_value(kConflict, levels, in_depth) : object;
    if (record.code != nullptr || !record.present.empty())
      session_.decline("this container's size depends on the cells");

    if (const auto original = session_.original(object); original && may_use_originals_ && is_flat(record)) {
      importer_.identify(*original, object);
      return *original;
    }

    Store& store = session_.store;
    const Value copy = store.allocate(record.type, {}, record.flavor);
    copies_.emplace(object.bits(), copy);
    importer_.identify(copy, object);

    // A view of a dict, or an iterator, is only a handle on its source.
    const bool is_handle = record.type == Type::view || record.type == Type::iterator;
    Values items = record.items;
    for (Value& item : items) item = export_value(item, is_handle ? levels : levels - 1, in_depth);

    // An attribute is looked up in an instance's class, and in that one's ancestors.
    if (record.type == Type::user_class && !in_depth) items[1] = export_parts(items[1], levels, false);
    const Value extra =
        record.type == Type::instance ? export_value(record.extra, levels, in_depth) : record.extra;
    store.edit(copy).items = std::move(items);
    store.edit(copy).extra = extra;
    return copy;
  }

  bool is_flat(const Record& record) {
    return record.type != Type::iterator && record.type != Type::instance &&
           std::ranges::none_of(record.items, [&](Value item) { return session_.has_symbols(item); });
  }

  void write_back() {
    for (const auto& [copy, items] : frozen_) {
      if (session_.store.items(copy) != items)
        session_.decline("a container that was worked out from cells is changed");
    }
    for (const auto& [bits, copy] : copies_) {
      const Value object = Value::from_bits(bits);
      Values items = importer_.import_all(session_.store.items(copy));
      if (items == session_.record(path_, object).items) continue;

      Record& record = session_.edit(path_, object);
      if (record.type != Type::list && (record.type != Type::dict || !have_same_keys(record.items, items)))
        ++record.layout;
      record.has_shrunk |= items.size() < record.items.size();
      record.items = std::move(items);
      record.index.reset();
    }
  }

  Session& session_;
  Path& path_;
  Importer importer_;
  bool may_use_originals_ = false;
  std::unordered_map<uint64_t, Value> copies_;
  std::vector<std::pair<Value, Values>> frozen_;
  std::unordered_set<uint64_t> thawed_;
  bool has_lookalikes_ = false;
};

// A constant picture of a value, in which the terms are numbered.
Value picture_of(Session& session, const Path& path, Value value, Values& terms, int depth) {
  if (depth > kDeepestValue) session.decline("containers are nested too deeply");
  if (is_term(value)) {
    const size_t index = std::ranges::find(terms, value) - terms.begin();
    if (index == terms.size()) terms.push_back(value);
    if (session.trace.gates && index > kMostTermsInCall) session.decline("this needs too many draws at once");
    return make_symbol(Symbol::term, index);
  }
  if (!session.has_symbols(value)) return value;

  Values items;
  const auto add = [&](Value item) { items.push_back(picture_of(session, path, item, terms, depth + 1)); };
  if (value.is(Type::tuple) || value.is(Type::slice) || value.is(Type::record)) {
    std::ranges::for_each(session.store.items(value), add);
    return session.store.immutable(value.type(), items, session.store.object(value).tag);
  }

  const Record* record = is_object(value) ? &session.record(path, value) : nullptr;
  if (record == nullptr || !is_container(record->type) || record->extra.is_bound() || record->is_unordered) {
    session.decline("this use of a value is not one that can be followed");
  }
  for (size_t index = 0; index < record->items.size(); ++index) {
    if (!record->present.empty()) add(record->present[index]);
    add(record->items[index]);
  }
  const uint32_t tag = static_cast<uint32_t>(record->flavor) | (record->present.empty() ? 0 : kHasPresence);
  return session.store.immutable(record->type, items, tag);
}

Value filled_in(Session& session, Value picture, ValueSpan values) {
  if (is_term(picture)) return values[index_of(picture)];
  if (!session.has_symbols(picture)) return picture;

  const Object& object = session.store.object(picture);
  const uint32_t presence = picture.is(Type::record) ? 0 : object.tag & kHasPresence;
  const size_t stride = presence != 0 ? 2 : 1;
  Values items;
  for (size_t index = 0; index < object.items.size(); index += stride) {
    if (stride == 2 && filled_in(session, object.items[index], values) == kFalse) continue;
    items.push_back(filled_in(session, object.items[index + stride - 1], values));
  }
  return session.store.immutable(picture.type(), items, object.tag & ~presence);
}

// The whole is what `thawed` gives, and so a tree.
bool is_part_of(const Store& store, Value part, Value whole) {
  return whole.is_on_heap() && (part == whole || std::ranges::any_of(store.items(whole), [&](Value item) {
                                  return is_part_of(store, part, item);
                                }));
}

// The inverse of `thawed`. A container within the result might be shared with an argument, so it declines.
Value frozen(Session& session, Value value) {
  if (value == kDefers) throw NeedsKnownValues{};
  if (is_signal(value)) session.decline("this call cannot be followed on values that depend on the cells");
  if (!value.is_on_heap()) return value;

  const Object& object = session.store.object(value);
  if (!is_container(object.type) || object.extra.is_bound() ||
      std::ranges::any_of(object.items, &Value::is_on_heap)) {
    session.decline("this gives nested containers that depend on the cells");
  }
  return session.store.immutable(object.type, object.items, static_cast<uint32_t>(object.flavor));
}

}  // namespace

Values Importer::import_all(Values values, int depth) {
  for (Value& value : values) value = import(value, depth);
  return values;
}

Value Importer::import(Value value, int depth) {
  if (!value.is_on_heap()) return value.is_constant() ? value : kConflict;
  if (const auto found = objects_.find(value.bits()); found != objects_.end()) return found->second;
  if (const std::optional<Value> copy = session_.copy_of(value)) return *copy;
  if (depth > kDeepestValue) return kConflict;

  Store& store = session_.store;
  const Object& source = store.object(value);
  if (is_immutable(source.type))
    return store.immutable(source.type, import_all(source.items, depth + 1), source.tag);

  const bool is_known =
      is_container(source.type) || source.type == Type::deque || source.type == Type::view ||
      source.type == Type::cell || source.type == Type::instance || source.type == Type::user_class ||
      source.type == Type::array || (source.type == Type::iterator && source.flavor == Flavor::plain);
  if (!is_known || source.scrambled) return kConflict;

  const Value object = session_.allocate(path_, {});
  identify(value, object);
  path_.heap.put(index_of(object), {source.type, source.flavor, import(source.extra, depth + 1),
                                    import_all(source.items, depth + 1)});
  if (are_originals_) session_.note_original(object, value);
  return object;
}

Value call_on_surface(Session& session, Path& path, const Values& arguments, const Function& operation) {
  return Exporter(session, path).call(arguments, operation, false);
}

Value call_in_depth(Session& session, Path& path, const Values& arguments, const Function& operation,
                    Recipe recipe) {
  const auto depends = [&](Value argument) { return depends_on_cells(session, path, argument); };
  if (std::ranges::none_of(arguments, depends))
    return Exporter(session, path).call(arguments, operation, true);

  try {
    return call_purely(session, path, arguments, operation, recipe);
  } catch (const NeedsKnownValues&) {
    const Values known = mapped(arguments, [&](Value argument) { return session.concrete(path, argument); });
    if (known == arguments) throw;
    return call_in_depth(session, path, known, operation, recipe);
  }
}

Value call_purely(Session& session, const Path& path, const Values& arguments, const Function& operation,
                  Recipe recipe) {
  Values terms;
  const Value picture = picture_of(session, path, session.store.tuple(arguments), terms, 0);
  session.expect_not_running(terms);
  recipe.detail = picture;

  const auto on_values = [&session, picture, operation](ValueSpan values) {
    Store& store = session.store;
    store.drop_state();
    const Values given = mapped(store.items(picture), [&](Value argument) {
      return thawed(store, filled_in(session, argument, values));
    });
    const Value first = given.empty() ? Value() : given[0];
    const Values before = first.is_on_heap() ? store.items(first) : Values();

    const Value result = operation(given);
    if (first.is_on_heap() && store.items(first) != before)
      session.decline("this changes a container in a way that depends on the cells");
    const auto holds_result = [&](Value argument) { return is_part_of(store, result, argument); };
    if (result.is_on_heap() && std::ranges::any_of(given, holds_result)) throw NeedsKnownValues{};
    return frozen(session, result);
  };
  return session.accept(path, apply(session.terms, on_values, terms, recipe));
}

bool depends_on_cells(Session& session, const Path& path, Value value, int depth) {
  if (is_term(value)) return true;
  if (!session.has_symbols(value)) return false;
  if (depth > kDeepestValue) session.decline("containers are nested too deeply");
  if (is_symbol(value) && !is_object(value)) return true;
  if (value.is(Type::function)) return false;

  if (is_object(value) && session.original(value)) return false;
  if (is_object(value) &&
      (!session.record(path, value).present.empty() || is_own_kind(session.record(path, value).type)))
    return true;
  const Values& items = is_object(value) ? session.record(path, value).items : session.store.items(value);
  return std::ranges::any_of(items,
                             [&](Value item) { return depends_on_cells(session, path, item, depth + 1); });
}

Function builder_of(Session& session, const Path& path, Value value, Values& terms) {
  const Value picture = picture_of(session, path, value, terms, 0);
  return [&session, picture](ValueSpan values) { return filled_in(session, picture, values); };
}

Value thawed(Store& store, Value value) {
  const bool has_parts = value.is(Type::tuple) || value.is(Type::record);
  if (value.is_on_heap() || !(is_container(value.type()) || has_parts)) return value;

  const Object& object = store.object(value);
  const Values items = mapped(object.items, [&](Value item) { return thawed(store, item); });
  if (!has_parts) return store.allocate(value.type(), items, static_cast<Flavor>(object.tag));
  return items == object.items ? value : store.immutable(value.type(), items, object.tag);
}

}  // namespace statesum::lattice
