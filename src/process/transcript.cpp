#include "process/transcript.h"

#include <algorithm>

#include "numbers/decimal.h"
#include "program/cards.h"
#include "program/indexing.h"
#include "program/links.h"
#include "program/printing.h"
#include "program/sequences.h"
#include "program/tokens.h"
#include "program/views.h"

namespace statesum {
namespace {

// A drawn item is shown down to this depth, which also ends the walk through one that holds itself.
constexpr int kDeepest = 20;

// As many as Python shows of a float.
constexpr int kUniformDigits = 17;

bool is_container(Value value) {
  return value.is(Type::tuple) || value.is(Type::list) || value.is(Type::dict) || value.is(Type::deque) ||
         value.is_set();
}

bool is_undecided(Value value) {
  return value.is(Type::card) || value.is(Type::uniform) || is_token(value);
}

bool announces_lattice(const Store& store, Value value) {
  return value.is(Type::lattice) && store.items(value).size() == 1;
}

}  // namespace

Transcript::Transcript(Runtime& runtime) : store_(runtime.store), log_(runtime.draw_log = store_.list({})) {}

void Transcript::catch_up() {
  Values& items = store_.edit(log_).items;
  const Values fresh(items.begin() + static_cast<ptrdiff_t>(held_), items.end());
  items.resize(held_);

  for (const Value value : fresh) {
    if (is_settled(value)) {
      entries_.push_back({settled(value, nullptr)});
    } else {
      entries_.push_back({.place = held_++});
      items.push_back(value);
    }
  }
}

bool Transcript::is_settled(Value value, int depth) const {
  if (!is_container(value) || value.is_constant() || depth == kDeepest) return !is_undecided(value);
  return std::ranges::all_of(store_.items(value), [&](Value item) { return is_settled(item, depth + 1); });
}

// A constant copy. The dice are needed only if the value is not settled yet.
Value Transcript::settled(Value value, Dice* dice, int depth) {
  if (value.is_constant()) return value;
  if (depth >= kDeepest) return Value::of(Type::ellipsis);
  if (value.is(Type::card)) return settled(face_of(value, *dice), dice, depth + 1);
  if (is_token(value)) return value_of_token(value, *dice);
  if (value.is(Type::uniform)) return value_of_uniform(value, *dice);
  if (!is_container(value)) return store_.string(brief(store_, value));

  Values items = store_.items(value);
  for (Value& item : items) item = settled(item, dice, depth + 1);
  return store_.constant(value.type(), items);
}

// The shuffle of Fisher and Yates, which notes only the places that it has changed.
uint64_t Transcript::Shuffle::at(size_t serial, uint64_t size, Dice& dice) {
  const auto held_at = [&](uint64_t place) { return moved.try_emplace(place, place).first->second; };
  while (taken.size() <= serial) {
    const uint64_t first = taken.size();
    const uint64_t other = first + dice.below(size - first);
    taken.push_back(held_at(other));
    moved[other] = held_at(first);
  }
  return taken[serial];
}

// The serial numbers of a pool's cards have gaps where cards were turned, so they are numbered afresh.
Value Transcript::face_of(Value card, Dice& dice) {
  const Value pool = pool_of(card);
  Shuffle& shuffle = shuffles_[pool.bits()];
  const uint64_t serial = card_serials_.try_emplace(card.bits(), shuffle.taken.size()).first->second;

  const Values& kinds = store_.items(pool);
  auto place = static_cast<int64_t>(shuffle.at(serial, pool_size(store_, pool), dice));
  size_t kind = 0;
  for (; place >= kinds[kind + 1].as_small(); kind += 2) place -= kinds[kind + 1].as_small();
  return kinds[kind];
}

Value Transcript::value_of_token(Value token, Dice& dice) {
  const Value domain = domain_of(token);
  const uint64_t place = shuffles_[domain.bits()].at(serial_of_token(token), length(store_, domain), dice);
  return get_item(store_, domain, Value::small(static_cast<int64_t>(place)));
}

// It comes as a real, so that it is written in decimals.
Value Transcript::value_of_uniform(Value uniform, Dice& dice) {
  const auto number = [&](Value value) { return store_.to_quantity(value).bounds(); };
  const Values& parts = store_.items(uniform);
  const Values& ends = store_.items(parts[0]);

  const uint64_t bits = shuffles_[parts[0].bits()].at(0, uint64_t{1} << 53, dice);
  const Interval share(ratio(Integer(2 * bits + 1), Integer(1) << 54));
  const Interval point = number(ends[0]) + share * (number(ends[1]) - number(ends[0]));
  const std::string digits =
      to_decimal(number(parts[1]) * point + number(parts[2]), kUniformDigits, Rounding::nearest);
  return store_.real(Interval(parse_rational(digits).value()));
}

std::string Transcript::written(Value value) const {
  try {
    return to_repr(store_, value);
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) throw;
    return brief(store_, value);
  }
}

Specimen Transcript::finish(Dice& dice) {
  catch_up();
  Values values;
  for (const Entry& entry : entries_) {
    store_.budget().poll();
    values.push_back(entry.constant.is_bound() ? entry.constant
                                               : settled(store_.items(log_)[entry.place], &dice));
  }

  // A sample has one lattice. The draws of any other are listed one by one.
  Specimen specimen;
  for (size_t next = 0; next < values.size(); ++next) {
    if (!announces_lattice(store_, values[next])) {
      specimen.draws.push_back(written(values[next]));
    } else if (specimen.lattice == Specimen::Lattice::none) {
      next += read_lattice(ValueSpan(values).subspan(next), specimen);
    }
  }
  return specimen;
}

// The values begin with its announcement. Gives the number of its draws.
size_t Transcript::read_lattice(ValueSpan values, Specimen& specimen) const {
  const Object& announcement = store_.object(values[0]);
  const Geometry geometry = geometry_of(store_, announcement.items[0]);
  values = values.subspan(1);
  if (announcement.tag == kTilingTag) return read_pieces(geometry, values, specimen);

  if (announcement.tag == kEdgesTag) {
    std::vector<bool> is_kept;
    for (const Value bit : values.first(edges_of(geometry).size())) is_kept.push_back(bit.as_word() != 0);
    specimen.set_edges(geometry, is_kept);
    return is_kept.size();
  }

  std::vector<std::string> cells;
  for (const Value cell : values.first(geometry.area() - std::ranges::count(geometry.holes, true)))
    cells.push_back(written(cell));
  specimen.set_grid(geometry, cells);
  return cells.size();
}

// Each draw gives a tile, and all the positions that are covered so far as the bits of an integer.
size_t Transcript::read_pieces(const Geometry& geometry, ValueSpan values, Specimen& specimen) const {
  std::vector<Piece> pieces;
  Integer covered;
  for (int64_t free = geometry.area() - std::ranges::count(geometry.holes, true); free > 0;) {
    const Values& drawn = store_.items(values[pieces.size()]);
    const Integer added = store_.to_integer(drawn[1]) - covered;
    covered += added;

    Piece& piece = pieces.emplace_back(Piece{static_cast<uint32_t>(drawn[0].as_small())});
    for (int64_t index = 0; index < geometry.area(); ++index) {
      if (mpz_tstbit(added.get_mpz_t(), index) != 0) piece.cells.push_back(geometry.point_at(index));
    }
    free -= std::ssize(piece.cells);
  }

  specimen.set_tiling(geometry, pieces);
  return pieces.size();
}

}  // namespace statesum
