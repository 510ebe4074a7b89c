#include "lattice/tracer/uniforms.h"

#include <algorithm>

#include "base/collections.h"
#include "program/values/scalars.h"

namespace statesum::lattice {
namespace {

constexpr int64_t kMostPieces = 10'000;

// A real is recognized by its bounds, so that a comparison can be made twice.
bool is_below(Store& store, Value a, Value b) {
  return a != b && compare_numbers(store, a, b) < 0;
}

// The ends of the pieces into which the ascending cuts divide the interval. Some pieces may be empty.
Values ends_of_pieces(Store& store, Value interval, Value cuts) {
  const Value low = store.items(interval)[0];
  const Value high = store.items(interval)[1];
  Values ends = {low};
  for (const Value cut : store.items(cuts))
    ends.push_back(is_below(store, cut, low) ? low : is_below(store, high, cut) ? high : cut);
  ends.push_back(high);
  return ends;
}

Value law_of_piece(Store& store, Value interval, Value cuts) {
  const Values ends = ends_of_pieces(store, interval, cuts);
  const Value width = difference_of(store, ends.back(), ends[0]);
  Values pieces;
  Values chances;
  for (size_t piece = 0; piece + 1 < ends.size(); ++piece) {
    pieces.push_back(Value::small(static_cast<int64_t>(piece)));
    const bool is_empty = ends[piece] == ends[piece + 1];
    chances.push_back(
        is_empty ? kZero : quotient_of(store, difference_of(store, ends[piece + 1], ends[piece]), width));
  }
  return make_law(store, pieces, chances);
}

// No run has an empty piece, so any interval may stand for one.
Value piece_of(Store& store, Value interval, Value cuts, size_t piece) {
  const Values ends = ends_of_pieces(store, interval, cuts);
  const bool is_empty = piece + 1 >= ends.size() || ends[piece] == ends[piece + 1];
  return is_empty ? interval : store.pair(ends[piece], ends[piece + 1]);
}

// Where `scale * u + offset` passes a whole number, for u between 0 and 1.
Value whole_crossings(Session& session, Value scale, Value offset) {
  Store& store = session.store;
  Value low = offset;
  Value high = sum_of(store, offset, scale);
  if (sign_of(store, scale) < 0) std::swap(low, high);

  Values cuts;
  for (Value whole = sum_of(store, cut_to_integer(store, low, ToInteger::floor), kOne);
       is_below(store, whole, high); whole = sum_of(store, whole, kOne)) {
    if (std::ssize(cuts) == kMostPieces) session.decline("this draw has too many options");
    cuts.push_back(quotient_of(store, difference_of(store, whole, offset), scale));
  }
  if (sign_of(store, scale) < 0) std::ranges::reverse(cuts);
  return store.tuple(cuts);
}

}  // namespace

Uniforms::Affine Uniforms::affine_of(const Path& path, Value value) {
  if (is_uniform(path, value)) {
    const Values& parts = session_.record(path, value).items;
    return {parts[0], parts[1], parts[2], is_numpy(path, value)};
  }
  if (terms_.is_number(value)) return {{}, kZero, value};

  const auto is_scalar = [](Value each) { return each.is(Type::scalar); };
  if (!std::ranges::all_of(possible_values(terms_, value), is_scalar))
    session_.decline("this use of random() cannot be followed");
  const auto number = [&store = session_.store](ValueSpan values) { return bare(store, values[0]); };
  return {{}, kZero, session_.trace.gates->apply_safe(number, {value}, {Recipe::Kind::bare}), true};
}

int Uniforms::sign_of_scale(const Affine& affine) {
  const auto signs = mapped(possible_values(terms_, affine.scale),
                            [&](Value each) { return sign_of(session_.store, each); });
  if (signs[0] == 0 || std::ranges::count(signs, signs[0]) != std::ssize(signs))
    session_.decline("random() is scaled by what may be 0 or change its sign");
  return signs[0];
}

Value Uniforms::value_of(Path& path, const Affine& affine) {
  sign_of_scale(affine);
  return session_.allocate(path, {.type = Type::uniform,
                                  .extra = Value::boolean(affine.is_numpy),
                                  .items = {affine.pool, affine.scale, affine.offset}});
}

Value Uniforms::draw(Path& path, Value from, Value to) {
  const Affine low = affine_of(path, from);
  const Affine high = affine_of(path, to);
  if (session_.counts_runs || low.pool.is_bound() || high.pool.is_bound())
    session_.decline("this use of random() cannot be followed");

  session_.runtime.seen.has_drawn = true;
  const Value width = terms_.sum(high.offset, terms_.product(low.offset, Value::small(-1)));
  const auto entry = static_cast<int64_t>(draws_.log(path, low.offset, width));
  const Value pool = session_.allocate(
      path, {.type = Type::pool, .extra = Value::small(entry), .items = {session_.store.pair(kZero, kOne)}});
  return value_of(path, {pool, width, low.offset, low.is_numpy || high.is_numpy});
}

Value Uniforms::as_numpy(Path& path, Value uniform, bool is_numpy) {
  Affine affine = affine_of(path, uniform);
  return std::exchange(affine.is_numpy, is_numpy) == is_numpy ? uniform : value_of(path, affine);
}

Uniforms::Affine Uniforms::combined(const Path& path, Operator operation, Value left, Value right) {
  Affine a = affine_of(path, left);
  Affine b = affine_of(path, right);
  const bool is_numpy = a.is_numpy || b.is_numpy;
  if (operation == Operator::divide && !b.pool.is_bound() && b.offset.is_rational() &&
      sign_of(session_.store, b.offset) != 0) {
    b.offset = quotient_of(session_.store, kOne, b.offset);
    operation = Operator::multiply;
  }
  if (operation > Operator::multiply || a.pool.is_bound() == b.pool.is_bound())
    session_.decline("this use of random() cannot be followed");

  if (operation == Operator::subtract)
    b = {b.pool, terms_.product(b.scale, Value::small(-1)), terms_.product(b.offset, Value::small(-1))};
  if (!a.pool.is_bound()) std::swap(a, b);
  if (operation != Operator::multiply) return {a.pool, a.scale, terms_.sum(a.offset, b.offset), is_numpy};
  return {a.pool, terms_.product(a.scale, b.offset),
          a.offset == kZero ? kZero : terms_.product(a.offset, b.offset), is_numpy};
}

Value Uniforms::binary(Path& path, Operator operation, Value left, Value right) {
  return value_of(path, combined(path, operation, left, right));
}

Value Uniforms::draw_piece(Path& path, Value pool, Value cuts) {
  Store& store = session_.store;
  Gates& gates = *session_.trace.gates;
  const Value interval = session_.record(path, pool).items[0];
  const auto law = [&](ValueSpan values) { return law_of_piece(store, values[0], values[1]); };
  const Value piece =
      draws_.draw(path, gates.apply_safe(law, {interval, cuts}, {Recipe::Kind::law_of_piece}));

  const auto narrow = [&](ValueSpan values) {
    return piece_of(store, values[0], values[1], values[2].as_small());
  };
  const Value narrower = gates.apply_safe(narrow, {interval, cuts, piece}, {Recipe::Kind::piece_of_interval});
  Record& record = session_.edit(path, pool);
  record.items[0] = narrower;
  if (auto& log = session_.trace.log)
    (*log)[record.extra.as_small()].intervals.emplace_back(session_.guards.condition(path.guard), narrower);
  return piece;
}

// Ties have the chance 0.
Value Uniforms::compare(Path& path, Comparison comparison, Value left, Value right) {
  if (comparison >= Comparison::equal) session_.decline("this use of random() cannot be followed");
  Store& store = session_.store;
  const Affine gap = combined(path, Operator::subtract, left, right);
  const auto root = [&](ValueSpan values) {
    return store.tuple(std::array{quotient_of(store, difference_of(store, kZero, values[1]), values[0])});
  };
  const bool holds_below = holds(comparison, -sign_of_scale(gap));
  Gates& gates = *session_.trace.gates;
  const Value piece =
      draw_piece(path, gap.pool, gates.apply_safe(root, {gap.scale, gap.offset}, {Recipe::Kind::root}));

  const Value truth = test_option(terms_, piece, holds_below ? kZero : kOne);
  if (!gap.is_numpy) return truth;
  const auto wrap = [&](ValueSpan values) { return make_scalar(store, values[0], ScalarKind::boolean); };
  return gates.apply_safe(wrap, {truth}, {Recipe::Kind::scalar});
}

Value Uniforms::cut(Path& path, Value uniform, ToInteger cut) {
  Store& store = session_.store;
  Gates& gates = *session_.trace.gates;
  Affine affine = affine_of(path, uniform);
  if (cut == ToInteger::nearest) {
    affine.offset = terms_.sum(affine.offset, store.rational(Rational(1, 2)));
    cut = ToInteger::floor;
  }

  const auto crossings = [&](ValueSpan values) { return whole_crossings(session_, values[0], values[1]); };
  const Value cuts = gates.apply_safe(crossings, {affine.scale, affine.offset}, {Recipe::Kind::crossings});
  const auto at_middle = [&](ValueSpan values) {
    const Values ends =
        store.items(piece_of(store, store.pair(kZero, kOne), values[2], values[3].as_small()));
    const Value middle = quotient_of(store, sum_of(store, ends[0], ends[1]), Value::small(2));
    return cut_to_integer(store, sum_of(store, product_of(store, values[0], middle), values[1]), cut);
  };
  return gates.apply_safe(at_middle, {affine.scale, affine.offset, cuts, draw_piece(path, affine.pool, cuts)},
                          {Recipe::Kind::whole_part, static_cast<uint32_t>(cut)});
}

}  // namespace statesum::lattice
