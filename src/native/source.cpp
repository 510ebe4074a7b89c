#include "native/source.h"

#include <fmt/format.h>

#include "base/failure.h"
#include "base/hash.h"
#include "numbers/gmp_word.h"

namespace statesum::native {
namespace {

Rational rational_of(Fraction fraction) {
  if (fraction.denominator == 0)
    throw fault(fmt::format("the model gives the fraction {}/0", fraction.numerator));
  return ratio(gmp_word(fraction.numerator), gmp_word(fraction.denominator));
}

template <class Word>
void append_word(std::string& bytes, Word word) {
  bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

}  // namespace

NativeSource::NativeSource(detail::ErasedModel& model, const Query& query) : model_(model), query_(query) {
  const std::optional<uint64_t> steps = model.steps();
  if (steps && *steps >> 62 != 0) throw too_large("a model cannot take 2**62 steps or more");
  counts_steps_ = steps && (*steps == 0 || query.wants_samples ||
                            (query.takes_other_route && *steps < Query::kShortestSecondClock));
  has_clock_ = steps && !counts_steps_;

  const std::string state = model.start();
  state_size_ = state.size();
  start_.push_back(static_cast<char>(has_clock_ ? Place::clock_entry : Place::open));
  append_word(start_, intern(Carry{.steps_left = counts_steps_ ? *steps : 0}));
  start_ += state;
  if (has_clock_) append_word(start_, *steps);
}

bool NativeSource::is_over(std::string_view state) const {
  return counts_steps_ ? carry_of(state).steps_left == 0 : place_of(state) == Place::clock_over;
}

void NativeSource::expand(std::span<const std::string_view> states, Transitions& out) {
  const bool are_over = is_over(states[0]);
  batch_.clear();
  for (const std::string_view state : states) {
    if (is_over(state) != are_over) break;
    batch_.push_back(state.data() + kHeaderSize);
  }

  successors_.items.clear();
  successors_.states.clear();
  successors_.ends.clear();
  moves_taken_.clear();
  are_over ? model_.finish(batch_, successors_) : model_.step(batch_, successors_);

  const char* next = successors_.states.data();
  for (size_t state = 0, index = 0; state < batch_.size(); ++state) {
    const size_t edges_before = out.size();
    for (const size_t first = index; index < successors_.ends[state]; ++index) {
      const Item& item = successors_.items[index];
      add_edges(carry_id_of(states[state]), item, next, out);
      if (item.kind == Kind::state) next += state_size_;
      if (query_.wants_samples) moves_taken_.resize(out.size(), index - first);
    }

    // The engine takes a state without edges for one that waits for a clock.
    if (out.size() == edges_before) add_edges(0, {Kind::dropped}, nullptr, out);
    out.finish_state();
  }
}

void NativeSource::add_edges(CarryId carry, const Item& item, const char* next, Transitions& out) {
  const bool is_end = item.kind != Kind::state;
  const Place place = is_end ? Place::end : has_clock_ ? Place::clock_head : Place::open;

  for (const Passing& passing : passings({carry, item.move, item.outcome, is_end})) {
    char* bytes = out.bytes().extend(kHeaderSize + (is_end ? 1 : state_size_));
    bytes[0] = static_cast<char>(place);
    std::memcpy(bytes + 1, &passing.carry, sizeof(CarryId));
    if (is_end) {
      bytes[kHeaderSize] = static_cast<char>(item.kind);
    } else {
      std::memcpy(bytes + kHeaderSize, next, state_size_);
    }
    out.add(passing.label);
  }
}

size_t NativeSource::CauseHash::operator()(const Cause& cause) const {
  uint64_t hash = mix(cause.carry, cause.move.multiplicity);
  for (const Fraction& part : {cause.move.chance, cause.move.reward, cause.outcome})
    hash = mix(hash + part.numerator, part.denominator);
  return hash;
}

const std::vector<NativeSource::Passing>& NativeSource::passings(const Cause& cause) {
  if (last_passings_ != nullptr && last_passings_->first == cause) return last_passings_->second;

  auto entry = passings_.find(cause);
  if (entry == passings_.end()) entry = passings_.emplace(cause, find_passings(cause)).first;
  last_passings_ = &*entry;
  return entry->second;
}

std::vector<NativeSource::Passing> NativeSource::find_passings(const Cause& cause) {
  const Rational weight = weight_of(cause.move);
  const Rational reward = rational_of(cause.move.reward) + rational_of(cause.outcome);
  if (weight == 0) return {};

  Carry carry = carries_[cause.carry];
  if (counts_steps_) carry.steps_left = cause.is_end ? 0 : carry.steps_left - 1;
  if (query_.statistic != Query::Statistic::moments) {
    carry.total += reward;
    return {{intern(carry), intern(weight)}};
  }

  std::vector<Passing> found;
  for (int power = carry.power; power <= (query_.wants_squares ? 2 : 1); ++power) {
    const int binomial = carry.power == 1 && power == 2 ? 2 : 1;
    const Rational factor = binomial * statesum::power(reward, power - carry.power);
    if (factor == 0) continue;
    found.push_back(
        {intern(Carry{0, power, carry.sign * sgn(factor), carry.steps_left}), intern(weight * abs(factor))});
  }
  return found;
}

Rational NativeSource::weight_of(const Move& move) const {
  const Rational chance = rational_of(move.chance);
  if (chance < 0) throw fault(fmt::format("a move has the negative chance {}", chance.get_str()));
  return (query_.measure == Measure::chance || chance == 0 ? chance : Rational(1)) *
         Integer(gmp_word(move.multiplicity));
}

}  // namespace statesum::native
