#include "process/sampling/transcript.h"

#include <algorithm>

#include "program/grids/views.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

// A drawn item is shown down to this depth, which also ends the walk through one that holds itself.
constexpr int kDeepest = 20;

bool is_container(Value value) {
  return value.is(Type::tuple) || value.is(Type::list) || value.is(Type::dict) || value.is(Type::deque) ||
         value.is_set();
}

bool announces_lattice(const Store& store, Value value) {
  return value.is(Type::lattice) && store.items(value).size() == 1;
}

// The shuffle of Fisher and Yates for each group, which notes only the places that it has changed.
class Shuffles : public Luck {
 public:
  explicit Shuffles(Dice& dice) : dice_(dice) {}

  uint64_t place_of(Value group, Value member, uint64_t size) override {
    Shuffle& shuffle = shuffles_[group.bits()];
    if (const auto known = shuffle.taken.find(member.bits()); known != shuffle.taken.end())
      return known->second;

    const auto held_at = [&](uint64_t place) {
      return shuffle.moved.try_emplace(place, place).first->second;
    };
    const uint64_t first = shuffle.taken.size();
    const uint64_t other = first + dice_.below(size - first);
    const uint64_t place = shuffle.taken[member.bits()] = held_at(other);
    shuffle.moved[other] = held_at(first);
    return place;
  }

 private:
  struct Shuffle {
    std::map<uint64_t, uint64_t> taken;  // by member
    std::map<uint64_t, uint64_t> moved;
  };

  Dice& dice_;
  std::map<uint64_t, Shuffle> shuffles_;
};

}  // namespace

Transcript::Transcript(Runtime& runtime)
    : runtime_(runtime), store_(runtime.store), log_(runtime.mode.draw_log = store_.list({})) {}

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
  if (!is_container(value) || value.is_constant() || depth == kDeepest)
    return runtime_.kind_of(value) == nullptr;
  return std::ranges::all_of(store_.items(value), [&](Value item) { return is_settled(item, depth + 1); });
}

// A constant copy. Luck is needed only if the value is not settled yet.
Value Transcript::settled(Value value, Luck* luck, int depth) {
  if (value.is_constant()) return value;
  if (depth >= kDeepest) return Value::of(Type::ellipsis);
  if (const Undecided* kind = runtime_.kind_of(value)) {
    if (const Value example = kind->example(store_, value, *luck); example.is_bound())
      return settled(example, luck, depth + 1);
  }
  if (!is_container(value)) return store_.string(brief(store_, value));

  Values items = store_.items(value);
  for (Value& item : items) item = settled(item, luck, depth + 1);
  return store_.constant(value.type(), items);
}

std::string Transcript::written(Value value) const {
  try {
    return to_repr(store_, value);
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) throw;
    return brief(store_, value);
  }
}

SampledRun Transcript::finish(Dice& dice) {
  catch_up();
  Shuffles luck(dice);
  Values values;
  for (const Entry& entry : entries_) {
    store_.budget().poll();
    values.push_back(entry.constant.is_bound() ? entry.constant
                                               : settled(store_.items(log_)[entry.place], &luck));
  }

  // A sample has one lattice. The draws of any other are listed one by one.
  SampledRun sampled_run;
  for (size_t next = 0; next < values.size(); ++next) {
    if (!announces_lattice(store_, values[next])) {
      sampled_run.draws.push_back(written(values[next]));
    } else if (sampled_run.lattice == SampledRun::Lattice::none) {
      next += read_lattice(ValueSpan(values).subspan(next), sampled_run);
    }
  }
  return sampled_run;
}

// The values begin with its announcement. Gives the number of its draws.
size_t Transcript::read_lattice(ValueSpan values, SampledRun& sampled_run) const {
  const Object& announcement = store_.object(values[0]);
  const Geometry geometry = geometry_of(store_, announcement.items[0]);
  values = values.subspan(1);
  if (announcement.tag == kTilingTag) return read_pieces(geometry, values, sampled_run);
  if (announcement.tag == kEdgesTag) return sampled_run.read_links(store_, announcement.items[0], values);

  std::vector<std::string> cells;
  for (const Value cell : values.first(geometry.area() - std::ranges::count(geometry.holes, true)))
    cells.push_back(written(cell));
  sampled_run.set_grid(geometry, cells);
  return cells.size();
}

// Each draw gives a tile, and all the positions that are covered so far as the bits of an integer.
size_t Transcript::read_pieces(const Geometry& geometry, ValueSpan values, SampledRun& sampled_run) const {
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

  sampled_run.set_tiling(geometry, pieces);
  return pieces.size();
}

}  // namespace statesum
