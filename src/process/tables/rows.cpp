// A row's key is the state's bytes, then the slot and the given value of each that is tracked, then their
// number.
#include "process/tables/rows.h"

#include <cstring>
#include <numeric>

#include "program/operations/operators.h"
#include "program/undecided/residues.h"

namespace statesum::tables {
namespace {

void append_word(Buffer<char>& key, uint64_t word) {
  std::memcpy(key.extend(sizeof word), &word, sizeof word);
}

uint64_t take_word(std::string_view& key) {
  const uint64_t word = load_word<uint64_t>(key, key.size() - sizeof word);
  key.remove_suffix(sizeof word);
  return word;
}

}  // namespace

void Rows::sort_slots() {
  Runtime& runtime = machine_.runtime();
  tracked_.clear();
  counters_.clear();
  for (const auto& [value, counter] : codec_.slots()) {
    const auto slot = static_cast<uint32_t>(counters_.size());
    const CounterRule rule = runtime.guesses.counter(counter);
    if (counter == kCoordinate) {
      tracked_.push_back({slot, region_.form_of(value), true});
      counters_.push_back(kZero);
    } else if (rule.kind == CounterRule::Kind::modulo && has_coordinate(store_, value)) {
      const Value residue = residue_of(runtime, value, rule.modulus);
      const Value rest = with_quotient(store_, kZero, slot_value(store_, slot, counter), rule.modulus);
      tracked_.push_back({slot, region_.form_of(residue), residue.is(Type::linear), kOne, rest});
      counters_.push_back(quotient_beyond(store_, value, residue, rule.modulus));
    } else {
      counters_.push_back(value);
    }
  }
}

// One counter of the contrast is given as what the contrast leaves of the others.
void Rows::track_contrast() {
  Runtime& runtime = machine_.runtime();
  const auto add_multiple = [&](Value& sum, Value factor, Value value) {
    sum = apply_binary(runtime, Operator::add, sum, apply_binary(runtime, Operator::multiply, factor, value));
  };

  std::vector<LinearTerm> unmet = layout_.contrast;
  std::optional<Tracked> pivot;
  Value contrast = kZero;
  Value others = kZero;
  for (uint32_t slot = 0; slot < counters_.size(); ++slot) {
    const auto term = std::ranges::find(unmet, codec_.slots()[slot].counter, &LinearTerm::counter);
    if (term == unmet.end()) continue;
    add_multiple(contrast, term->coefficient, counters_[slot]);
    if (pivot) {
      add_multiple(others, term->coefficient, slot_value(store_, slot, term->counter));
    } else {
      pivot = Tracked{.slot = slot, .scale = quotient_of(store_, kOne, term->coefficient)};
    }
    unmet.erase(term);
  }
  if (!pivot || !(contrast.is_small() || is_in_coordinates(store_, contrast))) return;

  pivot->form = region_.form_of(contrast);
  add_multiple(pivot->rest, difference_of(store_, kZero, pivot->scale), others);
  counters_[pivot->slot] = kZero;
  tracked_.insert(tracked_.begin(), *pivot);
}

// Gives the coordinate on the line, and each tracked value as a function of that. The first value that moves,
// or else the first of all, rises along it, and lies between 0 and its slope at the coordinate 0.
std::optional<Form> Rows::find_line(std::vector<Affine>& line) const {
  line.assign(tracked_.size(), Affine());
  if (tracked_.empty()) return Form();

  const auto moving = std::ranges::find_if(tracked_, [](const Tracked& each) { return each.form.moves(); });
  const size_t first = moving == tracked_.end() ? 0 : moving - tracked_.begin();
  Form point = tracked_[first].form;
  line[first].slope = 1;
  if (point.moves()) {
    const auto leading = [&](Form form) { return point.x != 0 ? form.x : form.y; };
    const int64_t unit = leading(point) / std::gcd(point.x, point.y);
    int64_t common = 0;
    for (size_t index = 0; index < line.size(); ++index) {
      const Form form = tracked_[index].form;
      const bool displaces_axis = point.y != 0 && tracked_[index].is_linear && !form.moves();
      if (displaces_axis || form.x * point.y != form.y * point.x) return std::nullopt;
      common = std::gcd(common, line[index].slope = leading(form) / unit);
    }
    for (Affine& value : line) value.slope /= common;
  }

  const int64_t slope = line[first].slope;
  point = {point.x / slope, point.y / slope, table::floor_quotient(point.constant, slope)};
  if (std::abs(point.constant) > table::kFar) reject_coordinate();
  for (size_t index = 0; index < line.size(); ++index)
    line[index].offset = tracked_[index].form.constant - line[index].slope * point.constant;
  return point;
}

std::optional<Rows::Arrival> Rows::arrive() {
  if (layout_.axis) promote(machine_, region_, *layout_.axis);
  key_.clear();
  codec_.encode(key_, {.with_counters = machine_.runtime().shortcuts.has(Shortcut::counters)});
  sort_slots();
  if (!layout_.contrast.empty()) track_contrast();
  const std::optional<Form> point = find_line(line_);
  if (!point) return std::nullopt;

  Runtime& runtime = machine_.runtime();
  for (size_t index = 0; index < tracked_.size(); ++index) {
    const Tracked& tracked = tracked_[index];
    Value given = calculate_linear(store_, Operator::multiply, value_of(store_, Unknown::x),
                                   Value::small(line_[index].slope));
    given = apply_binary(runtime, Operator::add, given, store_.integer(line_[index].offset));
    if (tracked.scale != kOne) given = apply_binary(runtime, Operator::multiply, given, tracked.scale);
    if (tracked.rest != kZero) given = apply_binary(runtime, Operator::add, given, tracked.rest);
    append_word(key_, tracked.slot);
    append_word(key_, given.bits());
  }
  append_word(key_, tracked_.size());
  return Arrival{keys_.intern({key_.data(), key_.size()}), *point};
}

void Rows::load(table::RowId row, std::optional<int64_t> point) {
  std::string_view key = keys_.key(row);
  given_.clear();
  for (uint64_t left = take_word(key); left > 0; --left) {
    const Value given = Value::from_bits(take_word(key));
    const uint64_t slot = take_word(key);
    given_.resize(std::max<size_t>(given_.size(), slot + 1));
    given_[slot] = point ? at_point(store_, given, *point) : given;
  }
  codec_.decode(key, given_);
  restore_sets(machine_, region_);
}

}  // namespace statesum::tables
