#include "script/values/statistics.h"

#include <map>
#include <numeric>
#include <set>
#include "base/collections.h"
#include "program/values/errors.h"

namespace statesum::script {
namespace {

using Form = Statistic::Form;

// A test is in no doubt this many standard deviations away, and a simulated number is told from another this
// many standard errors away.
constexpr double kSpreads = 6;
constexpr double kErrors = 4;

// Nothing where it raises, or where bounds cannot decide a step.
std::optional<Value> attempt(const Statistic::Operation& operation, ValueSpan operands) {
  try {
    const Value result = operation(operands);
    return result.is_number() ? std::optional(result) : std::nullopt;
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault && failure.kind() != Failure::Kind::precision &&
        failure.kind() != Failure::Kind::size)
      throw;
  } catch (const PrecisionLost&) {
    return std::nullopt;
  }
  return std::nullopt;
}

double error_of(const Statistic& statistic) {
  return statistic.noise ? statistic.noise->standard_error() : 0;
}

}  // namespace

double Noise::standard_error() const {
  return std::sqrt(std::inner_product(deviations.begin(), deviations.end(), deviations.begin(), 0.0));
}

void Noise::add(const Noise& other, double factor) {
  for (size_t batch = 0; batch < kBatches; ++batch) deviations[batch] += factor * other.deviations[batch];
  unseen += std::abs(factor) * other.unseen;
  trials = trials == 0 ? other.trials : std::min(trials, other.trials);
}

Value Statistics::add(Statistic statistic) {
  store_.budget().poll();
  all_.push_back(std::move(statistic));
  return Value::of(Type::statistic, all_.size() - 1);
}

Value Statistics::limit_of(Value operand) const {
  return operand.is(Type::statistic) && (*this)[operand].limit.is_bound() ? (*this)[operand].limit
                                                                          : value_of(operand);
}

Values Statistics::values_of(ValueSpan operands) const {
  return mapped(operands, [&](Value operand) { return value_of(operand); });
}

Values Statistics::limits_of(ValueSpan operands) const {
  return mapped(operands, [&](Value operand) { return limit_of(operand); });
}

std::optional<Statistic> Statistics::derive(Statistic::Operation operation, ValueSpan operands) const {
  Statistic result = {.passes = HUGE_VAL,
                      .spread = 0,
                      .operation = std::move(operation),
                      .operands = {operands.begin(), operands.end()}};
  const Values values = values_of(operands);
  const Values if_complete = mapped(operands, [&](Value operand) {
    return operand.is(Type::statistic) ? (*this)[operand].if_complete : operand;
  });

  const std::optional<Value> value = attempt(result.operation, values);
  if (!value) return std::nullopt;
  result.value = *value;
  if (const Values limits = limits_of(operands); limits != values) {
    const bool are_known = std::ranges::count(limits, Value::none()) == 0;
    result.limit = (are_known ? attempt(result.operation, limits) : std::nullopt).value_or(Value::none());
  }
  if (std::ranges::all_of(if_complete, &Value::is_bound))
    result.if_complete = attempt(result.operation, if_complete).value_or(Value());

  for (size_t operand = 0; operand < operands.size(); ++operand) {
    if (operands[operand].is(Type::statistic)) propagate(result, operand);
  }
  return result;
}

// The result where that operand is so much below the centre, and where it is so much above.
std::optional<std::array<Value, 2>> Statistics::on_both_sides(const Statistic& result, Values centre,
                                                              size_t operand, Value distance) const {
  const Value middle = centre[operand];
  if (!middle.is_finite() || !result.value.is_finite()) return std::nullopt;

  std::array<Value, 2> sides;
  for (const Operator side : {Operator::subtract, Operator::add}) {
    centre[operand] = statesum::calculate(store_, side, middle, distance);
    const std::optional<Value> there = attempt(result.operation, centre);
    if (!there || !there->is_finite()) return std::nullopt;
    sides[side == Operator::add ? 1 : 0] = *there;
  }
  return sides;
}

// By differences, so that it serves any function. Spreads add up as if the operands moved together.
void Statistics::propagate(Statistic& result, size_t operand) const {
  const Statistic& part = (*this)[result.operands[operand]];
  result.passes = std::min(result.passes, part.passes);
  result.is_tied |= part.is_tied;
  const auto moves_by = [&](double distance) -> std::array<double, 2> {
    const auto sides = std::isfinite(distance) ? on_both_sides(result, values_of(result.operands), operand,
                                                               store_.rational(Rational(distance)))
                                               : std::nullopt;
    if (!sides) return {-HUGE_VAL, HUGE_VAL};
    return {store_.to_double(difference_of(store_, (*sides)[0], result.value)),
            store_.to_double(difference_of(store_, (*sides)[1], result.value))};
  };

  const auto [down, up] = moves_by(kSpreads * part.spread);
  result.spread += std::max(std::abs(down), std::abs(up)) / kSpreads;
  if (!part.noise) return;

  const double step = std::max({error_of(part), part.noise->unseen, 1e-300});
  const auto [below, above] = moves_by(step);
  if (!result.noise) result.noise.emplace();
  result.noise->add(*part.noise, (above - below) / (2 * step));
}

// The library's functions are analytic but for kinks, jumps and the ends of their domains. At those the
// second difference is about as large as the first, and elsewhere it is far smaller.
bool Statistics::is_smooth_in(const Statistic& result, size_t operand) const {
  const Statistic& part = (*this)[result.operands[operand]];
  const bool has_moved = result.limit.is_number();
  const Values centre = has_moved ? limits_of(result.operands) : values_of(result.operands);
  if (!centre[operand].is_finite()) return false;
  const double size = std::abs(store_.to_double(centre[operand]));
  const double step = std::max(kErrors * error_of(part),
                               (size == 0 ? 1 : size) * (centre[operand].is(Type::real) ? 1e-8 : 1e-30));
  const auto sides = std::isfinite(step)
                         ? on_both_sides(result, centre, operand, store_.rational(Rational(step)))
                         : std::nullopt;
  if (!sides) return false;

  const Value middle = has_moved ? result.limit : result.value;
  const double down = store_.to_double(difference_of(store_, (*sides)[0], middle));
  const double up = store_.to_double(difference_of(store_, (*sides)[1], middle));
  return std::abs(up + down) <= std::abs(up - down) / 2;
}

Form Statistics::form_of(Operator operation, Value left, Value right) const {
  const auto is = [&](Value operand, Form form) {
    return operand.is(Type::statistic) && (*this)[operand].form == form;
  };
  const auto is_constant = [&](Value operand) { return operand.is_number() || is(operand, Form::constant); };
  if (is_constant(left) && is_constant(right)) return Form::constant;
  if (is(left, Form::other) || is(right, Form::other)) return Form::other;
  if (!is(left, Form::total) && !is(right, Form::total)) return Form::share;
  if (is(left, Form::share) || is(right, Form::share)) return Form::other;
  if (operation == Operator::add || operation == Operator::subtract) return Form::total;
  if (operation == Operator::divide && is(right, Form::total)) return Form::share;

  const Value factor = is(left, Form::total) ? right : left;
  if (!factor.is_finite() || (operation != Operator::multiply && operation != Operator::divide))
    return Form::other;
  // A total is taken over the passes if it is scaled down by their number, or by one fewer.
  const double scale = std::abs(store_.to_double(factor));
  const double passes = (*this)[is(left, Form::total) ? left : right].passes;
  return (operation == Operator::divide ? scale : 1 / scale) >= passes - 1.5 ? Form::share : Form::total;
}

// A whole multiple of the passes, as in `n - hits`, grows with them. Of any other constant there is no
// telling, until it is taken away again: 50 may be `n // 2`.
void Statistics::weigh_offset(Statistic& total, Operator operation) const {
  const bool adds = operation == Operator::add || operation == Operator::subtract;
  const auto is_total = [&](Value each) {
    return each.is(Type::statistic) && (*this)[each].form == Form::total;
  };
  const Values offsets = mapped(
      total.operands, [&](Value each) { return is_total(each) ? (*this)[each].offset : value_of(each); });
  const auto sum_up = [&](const Values& parts) {
    const bool are_known = std::ranges::all_of(parts, &Value::is_finite);
    return (are_known ? attempt(total.operation, parts) : std::nullopt).value_or(Value::none());
  };

  total.offset = sum_up(offsets);
  if (total.offset == kZero) total.limit = Value();
  const size_t place = is_total(total.operands[0]) ? 1 : 0;
  if (total.offset == kZero || !adds || is_total(total.operands[place])) return;

  Values without = offsets;
  const Value constant = std::exchange(without[place], kZero);
  if (constant.is_finite() && std::fmod(store_.to_double(constant), total.passes) == 0) {
    total.offset = sum_up(without);
  } else {
    total.limit = Value::none();
  }
}

// A start that is lost in the tally's noise vanishes in the limit.
Value Statistics::start_at(Value start, Value tally) {
  if (start == kZero) return tally;
  const Value sum = calculate(Operator::add, start, tally);
  if (!sum.is_bound() || (*this)[sum].form != Form::total || !start.is_finite()) return sum;

  const bool vanishes = std::abs(store_.to_double(start)) <= (*this)[tally].spread;
  (*this)[sum].offset = start;
  (*this)[sum].limit = vanishes ? value_of(tally) : Value::none();
  return sum;
}

Value Statistics::calculate(Operator operation, Value left, Value right) {
  Store& store = store_;
  const auto work = [&store, operation](ValueSpan values) {
    return statesum::calculate(store, operation, values[0], values[1]);
  };
  if (left.is(Type::statistic) && operation == Operator::add && right == kZero) return left;
  // `total // passes` is cut from a share.
  if (operation == Operator::floor_divide && right.is_finite() && right != kOne &&
      sign_of(store, right) != 0) {
    const Value quotient = calculate(Operator::divide, left, right);
    return quotient.is_bound() ? calculate(operation, quotient, kOne) : quotient;
  }
  const bool is_whole_power = operation == Operator::power && right.is_small() && right.as_small() > 0;
  if (operation > Operator::divide && !is_whole_power) return apply(work, std::array{left, right});
  // That raises in every run.
  if (operation == Operator::divide && right.is_number() && sign_of(store, right) == 0)
    return work(std::array{kOne, right});

  std::optional<Statistic> result = derive(work, std::array{left, right});
  if (!result) return {};

  const auto is_mean = [&](Value operand) {
    return !operand.is(Type::statistic) || (*this)[operand].is_mean;
  };
  const bool is_linear = operation == Operator::multiply ? left.is_number() || right.is_number()
                         : operation == Operator::divide ? right.is_number()
                                                         : !is_whole_power;
  result->is_mean = is_linear && is_mean(left) && is_mean(right);
  const bool is_near_pole =
      operation == Operator::divide && right.is(Type::statistic) && !is_clear_of_zero((*this)[right], 0);
  result->form = is_near_pole ? Form::other : form_of(operation, left, right);
  if (result->form == Form::total) weigh_offset(*result, operation);
  return add(std::move(*result));
}

Value Statistics::apply(Statistic::Operation function, ValueSpan operands) {
  std::optional<Statistic> result = derive(std::move(function), operands);
  if (!result) return {};

  result->form = Form::share;
  for (size_t operand = 0; operand < operands.size(); ++operand) {
    if (!operands[operand].is(Type::statistic)) continue;
    if ((*this)[operands[operand]].form != Form::share || !is_smooth_in(*result, operand))
      result->form = Form::other;
  }
  return add(std::move(*result));
}

Value Statistics::compare(Comparison comparison, Value left, Value right) {
  if (left == right) return Value::boolean(holds(comparison, 0));

  Store& store = store_;
  const auto test = [&store, comparison](ValueSpan values) {
    return Value::boolean(holds(comparison, compare_numbers(store, values[0], values[1])));
  };
  const Value other = left.is(Type::statistic) ? right : left;
  if (other.is(Type::infinity)) return test(std::array{value_of(left), value_of(right)});

  const Value gap = calculate(Operator::subtract, left, right);
  std::optional<Statistic> result = derive(test, std::array{left, right});
  if (!result || !gap.is_bound()) return {};
  if (is_clear_of_zero((*this)[gap], kSpreads)) result->truth = result->value == Value::boolean(true);
  return add(std::move(*result));
}

bool Statistics::is_clear_of_zero(const Statistic& statistic, double spreads) const {
  if (store_.to_quantity(statistic.value).sign().value_or(0) == 0) return false;
  const double doubt = (spreads > 0 ? spreads * statistic.spread : 0) + kErrors * error_of(statistic);
  return doubt == 0 || std::abs(store_.to_double(statistic.value)) > doubt;
}

bool Statistics::is_limit(Value statistic) const {
  const Statistic& it = (*this)[statistic];
  const Value limit = limit_of(statistic);
  if (it.limit.is_bound() && (!limit.is_number() || store_.to_quantity(limit).sign().value_or(0) == 0))
    return false;
  return it.form == Form::share && (!it.operation || is_clear_of_zero(it, 0));
}

std::optional<bool> Statistics::truth_of(Value statistic) const {
  const Statistic& it = (*this)[statistic];
  return it.truth || it.value.is(Type::boolean) || !is_clear_of_zero(it, kSpreads) ? it.truth : true;
}

std::optional<Value> Statistics::value_without(Value operand, const Values& tallies, Value instead) const {
  if (!operand.is(Type::statistic)) return operand;

  std::map<uint64_t, Value> moved;
  for (const Value tally : tallies) moved[tally.bits()] = instead;
  const auto has_moved = [&](Value value) { return moved.contains(value.bits()); };
  const auto now = [&](Value value) { return has_moved(value) ? moved[value.bits()] : value_of(value); };
  for (const Value step : steps_of(operand)) {
    const Statistic& it = (*this)[step];
    if (!std::ranges::any_of(it.operands, has_moved)) continue;
    const std::optional<Value> value =
        it.operation ? attempt(it.operation, mapped(it.operands, now)) : std::nullopt;
    if (!value) return std::nullopt;
    moved[step.bits()] = *value;
  }
  return now(operand);
}

// A mean is linear in the tallies, so each of the others need be tried at just two values.
bool Statistics::are_equal_without(Value a, Value b, const Values& tallies) const {
  const auto gap = [&](const Values& moved, Value instead) -> std::optional<Value> {
    const std::optional<Value> first = value_without(a, moved, instead);
    const std::optional<Value> second = value_without(b, moved, instead);
    if (!first || !second) return std::nullopt;
    return *first == *second ? kZero : difference_of(store_, *first, *second);
  };
  if (gap(tallies, kZero) != kZero) return false;
  if (!a.is(Type::statistic) || !(*this)[a].is_mean) return true;

  return std::ranges::all_of(steps_of(a, b), [&](Value step) {
    const bool is_other = (*this)[step].operands.empty() && (*this)[step].form != Form::constant &&
                          step != b && std::ranges::count(tallies, step) == 0;
    return !is_other || gap({step}, kZero) == gap({step}, kOne);
  });
}

Values Statistics::steps_of(Value statistic, Value closed) const {
  std::set<uint64_t> found = {statistic.payload()};
  for (Values pending = {statistic}; !pending.empty();) {
    const Statistic& step = (*this)[pending.back()];
    pending.pop_back();
    for (const Value operand : step.operands) {
      if (operand.is(Type::statistic) && found.insert(operand.payload()).second && operand != closed)
        pending.push_back(operand);
    }
  }

  Values steps;
  for (const uint64_t index : found) steps.push_back(Value::of(Type::statistic, index));
  return steps;
}

}  // namespace statesum::script
