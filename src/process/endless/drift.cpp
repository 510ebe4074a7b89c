#include "process/endless/drift.h"

#include <algorithm>

#include "numbers/gmp_word.h"
#include "process/states/header.h"
#include "program/model/outcomes.h"

namespace statesum {
namespace {

using Direction = DriftRule::Direction;
using Slabs = DriftRule::Region;

constexpr size_t kLatestStates = 256;
constexpr size_t kMostPasses = 20'000;
constexpr size_t kMostDraws = 16;
constexpr uint64_t kLargestNumberBits = 50;

// Positions and bounds are doubles. Each margin gives up this share of the numbers in it, far more than they
// round by.
constexpr double kSlack = 1e-12;

// Takes every sequence of choices in turn, as an odometer does.
class Script {
 public:
  size_t choose(size_t options) {
    if (next_ == choices_.size()) choices_.emplace_back(0, options);
    return choices_[next_++].first;
  }

  bool advance() {
    next_ = 0;
    while (!choices_.empty() && ++choices_.back().first == choices_.back().second) choices_.pop_back();
    return !choices_.empty();
  }

 private:
  std::vector<std::pair<size_t, size_t>> choices_;
  size_t next_ = 0;
};

int64_t small_integer(const Integer& number) {
  if (bit_length(number) > kLargestNumberBits) throw Inconclusive{};
  return number.get_si();
}

// Picks one of the signs that the form can still have in the region, and narrows the region to it.
int choose_sign(const Store& store, const LinearForm& form, size_t dimensions, Slabs& region,
                Script& script) {
  // form = scale * (direction . x - root), where the direction's entries are coprime integers, the first
  // positive.
  Integer numerators = 0;
  Integer denominators = 1;
  for (const LinearTerm& term : form.terms) {
    numerators = gcd(numerators, store.to_rational(term.coefficient).get_num());
    denominators = lcm(denominators, store.to_rational(term.coefficient).get_den());
  }
  const Rational scale = ratio(numerators, denominators) * sgn(store.to_rational(form.terms[0].coefficient));
  const Rational root = -store.to_rational(form.constant) / scale;
  Direction direction(dimensions);
  for (const LinearTerm& term : form.terms) {
    direction[Probe::index_of(term)] =
        small_integer(Rational(store.to_rational(term.coefficient) / scale).get_num());
  }

  const auto floor = static_cast<double>(small_integer(floor_of(root)));
  const auto ceil = static_cast<double>(small_integer(ceil_of(root)));
  DriftRule::Slab& slab = region[direction];
  std::vector<std::pair<int, DriftRule::Slab>> sides = {
      {-1, {slab.lowest, std::min(slab.highest, ceil - 1)}},
      {0, {std::max(slab.lowest, ceil), std::min(slab.highest, floor)}},
      {1, {std::max(slab.lowest, floor + 1), slab.highest}}};
  std::erase_if(sides, [](const auto& side) { return side.second.lowest > side.second.highest; });

  const auto& [sign, narrowed] = sides[script.choose(sides.size())];
  slab = narrowed;
  return sign * sgn(scale);
}

void widen(std::optional<Slabs>& hull, const Slabs& region) {
  if (!hull) hull = region;
  for (auto& [direction, slab] : *hull) {
    const auto other = region.find(direction);
    const DriftRule::Slab wanted = other == region.end() ? DriftRule::Slab() : other->second;
    slab = {std::min(slab.lowest, wanted.lowest), std::max(slab.highest, wanted.highest)};
  }
}

// The projection, and the size of its terms.
std::pair<double, double> project(const Direction& direction, const std::vector<double>& point) {
  double sum = 0;
  double size = 0;
  for (size_t i = 0; i < point.size(); ++i) {
    sum += static_cast<double>(direction[i]) * point[i];
    size += std::abs(static_cast<double>(direction[i]) * point[i]);
  }
  return {sum, size};
}

// The log of a bound on the chance that a sum of `passes` steps, each within `range`, is ever `margin` off
// its mean.
double log_chance_of_straying(double margin, double size, double passes, double range) {
  margin -= kSlack * size;
  if (margin <= 0) return 0;
  return range == 0 ? -INFINITY : -2 * margin * margin / (passes * range * range);
}

double add_logs(double a, double b) {
  const auto [low, high] = std::minmax(a, b);
  return high == -INFINITY ? high : high + std::log1p(std::exp(low - high));
}

}  // namespace

std::unique_ptr<DriftRule> DriftRule::derive(Exploration& exploration) {
  std::unique_ptr<DriftRule> rule(new DriftRule(exploration));
  const StateTable& table = exploration.explorer().table();

  // The commonest shape among the latest states is the loop's, and the integers that differ there are the
  // walk's.
  struct Group {
    std::string state;
    Values first;
    std::set<size_t> moving;
    size_t size = 0;
  };
  std::map<std::string, Group> groups;
  const bool is_derived = try_probing([&] {
    Probe probe(exploration, nullptr);
    for (NodeId node = table.size() - std::min<size_t>(table.size(), kLatestStates); node < table.size();
         ++node) {
      if (!is_plain_state(table.key(node))) continue;
      const auto [shape, integers] = probe.split(table.key(node));
      Group& group = groups.try_emplace(shape, Group{std::string(table.key(node)), integers}).first->second;
      ++group.size;
      for (size_t i = 0; i < integers.size(); ++i) {
        if (integers[i] != group.first[i]) group.moving.insert(i);
      }
    }
  });

  // A pass may have several draws, and the state before its first has the fewest integers that move.
  std::vector<Group> candidates;
  for (const auto& [shape, group] : groups) {
    if (is_derived && !group.moving.empty()) candidates.push_back(group);
  }
  std::ranges::sort(candidates, {}, [](const Group& group) { return group.moving.size(); });
  for (const Group& group : candidates) {
    rule->place_count_ = group.first.size();
    rule->moving_.assign(group.moving.begin(), group.moving.end());
    if (try_probing([&] { rule->list_passes(group.state); })) return rule;
  }
  return nullptr;
}

void DriftRule::list_passes(const std::string& state) {
  Machine& machine = exploration_.instance().machine();
  Store& store = exploration_.store();
  Script script;
  Slabs region;
  Probe probe(exploration_, [&](const LinearForm& form) {
    return choose_sign(store, form, moving_.size(), region, script);
  });

  // The moves that bring the start's unknowns to these values, if they are just moved.
  const auto translation = [&](const Values& reached) {
    std::vector<int64_t> move(moving_.size());
    for (size_t i = 0; i < reached.size(); ++i) {
      const Value shift = calculate_linear(store, Operator::subtract, reached[i], shape_.open[i]);
      if (!shift.is_small()) throw Inconclusive{};
      move[Probe::index_of(linear_form(store, shape_.open[i]).terms[0])] =
          small_integer(gmp_word(shift.as_small()));
    }
    return move;
  };

  std::map<std::vector<size_t>, Step> step_by_draws;
  exits_.clear();
  going_on_.reset();
  size_t passes = 0;
  do {
    if (++passes > kMostPasses) throw Inconclusive{};
    region.clear();
    const std::vector<Value*> places = probe.load(state);
    for (size_t i = 0; i < moving_.size(); ++i) *places[moving_[i]] = probe.unknown(i);
    shape_ = probe.shape();

    std::vector<size_t> draws;
    Stop stop = probe.run_to(shape_, false);
    for (; stop == Stop::draw; stop = probe.run_to(shape_, true)) {
      const Draw draw = machine.runtime().pending.draw;
      if (draws.size() == kMostDraws || draw.count > kMostPasses || draw.kind == Draw::Kind::decision)
        throw Inconclusive{};
      draws.push_back(script.choose(draw.count));
      machine.choose(draw, draws.back());
    }

    if (stop != Stop::pause) {
      exits_.push_back({region, stop == Stop::ended
                                    ? exploration_.outcome_of(machine.result(), machine.result_span())
                                    : Value()});
      if (find_linear(store, exits_.back().outcome)) throw Inconclusive{};
      continue;
    }
    const Step step = {machine.runtime().weight, translation(probe.shape().open)};
    const Step& known = step_by_draws.try_emplace(draws, step).first->second;
    if (known.chance != step.chance || known.move != step.move || !step.chance.is_rational())
      throw Inconclusive{};
    widen(going_on_, region);
  } while (script.advance());

  // The steps must be one distribution: no sequence of draws begins another, and their chances add up to 1.
  steps_.clear();
  Value total = Value::small(0);
  const std::vector<size_t>* earlier = nullptr;
  for (const auto& [draws, step] : step_by_draws) {
    if (earlier != nullptr && std::ranges::mismatch(*earlier, draws).in1 == earlier->end())
      throw Inconclusive{};
    earlier = &draws;
    total = sum_of(store, total, step.chance);
    steps_.push_back(step);
  }
  if (total != Value::small(1)) throw Inconclusive{};
}

Values DriftRule::outcomes() const {
  Values outcomes;
  for (const Exit& exit : exits_) {
    if (std::ranges::find(outcomes, exit.outcome) == outcomes.end()) outcomes.push_back(exit.outcome);
  }
  return outcomes;
}

std::pair<double, double> DriftRule::mean_and_range(const Direction& direction) const {
  if (const auto known = moments_.find(direction); known != moments_.end()) return known->second;

  Rational mean;
  std::vector<Integer> lengths;
  for (const Step& step : steps_) {
    Integer& length = lengths.emplace_back();
    for (size_t i = 0; i < direction.size(); ++i)
      length += Integer(gmp_word(direction[i])) * gmp_word(step.move[i]);
    mean += exploration_.store().to_rational(step.chance) * length;
  }
  const auto [shortest, longest] = std::ranges::minmax(lengths);
  return moments_[direction] = {mean.get_d(), Integer(longest - shortest).get_d()};
}

// To enter the region the walk must enter each of its slabs, so the unlikeliest of those bounds it.
double DriftRule::log_chance_of_entering(const Region& region, const std::vector<double>& start,
                                         double passes) const {
  double best = 0;
  for (const auto& [direction, slab] : region) {
    const auto [position, size] = project(direction, start);
    const auto [mean, range] = mean_and_range(direction);
    const double gap = std::max(position - slab.highest, slab.lowest - position) - kSlack * size;
    const double away = position > slab.highest ? mean : -mean;
    if (gap <= 0) continue;

    // A walk that drifts away stays away: exp(-8 * away * x / range^2) is a supermartingale.
    if (away >= 0) best = std::min(best, range == 0 ? -INFINITY : -8 * away * gap / (range * range));
    if (std::isfinite(passes)) {
      const double lost = std::max(0.0, -away * passes);
      best = std::min(best, log_chance_of_straying(gap - lost, gap + lost, passes, range));
    }
  }
  return best;
}

Loose DriftRule::best_fate(const std::vector<double>& start) const {
  Loose best;
  double best_log = 0;
  const auto consider = [&](Loose::Fate fate, Value outcome, double passes, double log_doubt) {
    for (const Exit& exit : exits_) {
      if (log_doubt >= best_log) return;
      if (fate == Loose::Fate::ends && exit.outcome == outcome) continue;
      log_doubt = add_logs(log_doubt, log_chance_of_entering(exit.region, start, passes));
    }
    if (log_doubt >= best_log) return;
    best_log = log_doubt;
    best.fate = fate;
    best.outcome = outcome;
  };
  consider(Loose::Fate::never_ends, Value(), INFINITY, -INFINITY);

  // A walk that drifts out of where it can go on has all but certainly ended a little after its mean path
  // does.
  for (const auto& [direction, slab] : *going_on_) {
    const auto [position, size] = project(direction, start);
    const auto [mean, range] = mean_and_range(direction);
    const double distance = std::max(0.0, mean < 0 ? position - slab.lowest : slab.highest - position);
    if (mean == 0 || !std::isfinite(distance)) continue;

    for (int halvings = -6; halvings < 16; ++halvings) {
      const double passes = std::ceil(distance / std::abs(mean) * (1 + std::ldexp(1.0, -halvings))) + 1;
      const double reach = std::abs(mean) * passes;
      const double still_going =
          log_chance_of_straying(reach - distance, reach + size + distance, passes, range);
      for (const Value outcome : outcomes()) consider(Loose::Fate::ends, outcome, passes, still_going);
    }
  }

  // The logarithms were rounded, and a doubt this small is as good as a smaller one.
  constexpr double kSmallestLog = -1e6;
  best.doubt =
      exp(Interval::of_double(std::min(0.0, std::max(best_log, kSmallestLog) * (1 - 1e-6) + 1e-6))).high();
  return best;
}

std::optional<Loose> DriftRule::judge(std::string_view state) {
  if (!is_plain_state(state)) return std::nullopt;
  Probe probe(exploration_, nullptr);
  const std::vector<Value*> places = probe.load(state);
  if (places.size() != place_count_) return std::nullopt;

  std::vector<double> start;
  start.reserve(moving_.size());
  for (size_t i = 0; i < moving_.size(); ++i) {
    start.push_back(static_cast<double>(std::exchange(*places[moving_[i]], probe.unknown(i)).as_small()));
  }
  return probe.shape() == shape_ ? std::optional(best_fate(start)) : std::nullopt;
}

}  // namespace statesum
