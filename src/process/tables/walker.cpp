#include "process/tables/walker.h"

#include "base/collections.h"
#include "program/cards/postponed.h"
#include "program/model/outcomes.h"
#include "program/values/card_handles.h"
#include "program/values/ranges.h"

namespace statesum::tables {
namespace {

// The draws of one turn make one way, while they have no more combinations than this.
constexpr uint64_t kMostCombinations = 36;

// A wide draw whose options go more ways than this gains little from being one unknown.
constexpr size_t kMostStretches = 256;

// A longer loop has too many layers, and the machine may well take it in powers.
constexpr int64_t kMostPasses = 1'000'000;

bool is_about_coordinate(const WrongGuess& guess) {
  return guess.kind == WrongGuess::Kind::value_is_read && guess.type == Type::linear &&
         guess.subject == kCoordinate;
}

bool is_postponed_range(const Store& store, const Draw& draw) {
  return draw.kind == Draw::Kind::settlement && draw.about == Type::card && draw.chances.empty() &&
         store.object(pool_of(draw.subject)).flavor == Flavor::postponed;
}

[[noreturn]] void decline_other_draws() {
  throw Declined{"its draws differ along a row"};
}

}  // namespace

Walker::Walker(Exploration& exploration, Layout& layout, bool keeps_counters)
    : exploration_(exploration),
      machine_(exploration.instance().machine()),
      store_(exploration.store()),
      layout_(layout),
      keeps_counters_(keeps_counters),
      region_(machine_.runtime()),
      rows_(machine_, region_, layout) {}

void Walker::start() {
  exploration_.begin_run();
  machine_.runtime().weight = exploration_.first_weight();
  region_.begin({{0, 0}, {}}, 0);
  try {
    add_way(Stop::draw);
  } catch (const WrongGuess& guess) {
    if (!is_about_coordinate(guess)) throw;
    throw Declined{"its numbers are too large for a row"};
  }
}

void Walker::follow(table::RowId row, Branch branch, int64_t point) {
  row_ = row;
  branch_ = branch;
  sites_.clear();
  combinations_ = 1;
  stage_ = Stage::before_options;
  may_stop_ = false;
  if (branch.is_pointwise) {
    const Extent all = branch.part.points;
    for (const Extent side : {Extent{all.low, point - 1}, Extent{point + 1, all.high}}) {
      branch.part.points = side;
      if (!side.is_empty()) branches.push_back(branch);
    }
    branch_.part = {{point, point}, {}};
    if (!branch.part.guard.admits(point)) return;
  }

  region_.begin(branch_.part, point);
  try {
    walk(load(point));
    leave_rest();
  } catch (const WrongGuess& guess) {
    if (!is_about_coordinate(guess)) throw;
    try_another_way();
  }
}

// True if the machine is at the row's first draw.
bool Walker::load(int64_t point) {
  if (saved_row_ == row_ && !branch_.is_pointwise) {
    saved_run_.restore(machine_);
    return saved_draw_.has_value();
  }

  rows_.load(row_, branch_.is_pointwise ? std::optional(point) : std::nullopt);
  if (!branch_.is_pointwise) {
    saved_row_ = row_;
    saved_run_.save(machine_);
    saved_draw_.reset();
  }
  return false;
}

// A run that is about to return is a row too, so that its outcome has no y.
void Walker::walk(bool is_at_draw) {
  const std::vector<Frame>& frames = machine_.stack().frames;
  const bool is_last_row = frames.size() == 1 && frames[0].instruction().op == Op::return_value;
  const Scoped stopping(machine_.runtime().mode.stops_before_end, !is_last_row);
  ++runs_;

  for (size_t draws = 0;; is_at_draw = false) {
    const bool is_new_ground = draws > 0 && draws >= branch_.draws;
    const Stop stop = is_at_draw ? Stop::draw : is_new_ground ? run_to_stop() : run_on();
    if (stop != Stop::draw && draws < branch_.draws) decline_other_draws();
    if (stop != Stop::draw) return add_way(stop);
    draw_ = is_at_draw ? &*saved_draw_ : &machine_.runtime().pending.draw;
    offer_ = region_.take_offer();
    layout_.last_draw = machine_.stack().user_frame().site();
    machine_.runtime().mode.stops_before_end = true;
    if (is_new_ground && !goes_on_in_line()) return add_way(Stop::draw);

    if (draws == 0 && !is_at_draw && !branch_.is_pointwise && !region_.is_consulted()) {
      saved_run_.save(machine_);
      saved_draw_ = *draw_;
    }
    if (draws >= branch_.draws && is_wide()) return take_wide_draw();
    take_option(draws++);
  }
}

Stop Walker::run_on() {
  while (true) {
    const Stop stop = machine_.run();
    if (stop == Stop::loop) {
      has_met_clock_ = true;
      if (!machine_.loop_count().is_small() || machine_.loop_count().as_small() > kMostPasses)
        throw Declined{"a loop has over a million passes"};
    } else if (stop == Stop::draw) {
      const Draw::Kind kind = machine_.runtime().pending.draw.kind;
      if (kind == Draw::Kind::decision || kind == Draw::Kind::indifference)
        throw Declined{"a draw is of a kind that only the machine follows"};
      if (!machine_.take_sure_card() && !postpone()) return stop;
    } else if (stop != Stop::call) {
      return stop;
    }
  }
}

// Unbound unless the options are constants.
Value Walker::options_of(const Draw& draw) {
  if (draw.kind == Draw::Kind::integers && draw.count > 0 && draw.step == kOne && draw.subject.is_small()) {
    const Value end = sum_of(store_, draw.subject, Value::small(static_cast<int64_t>(draw.count)));
    return end.is_small() ? make_range(store_, draw.subject, end, kOne) : Value();
  }
  if (draw.kind != Draw::Kind::items || !std::ranges::all_of(draw.items, &Value::is_constant)) return {};

  const bool has_chances = machine_.runtime().mode.measure == Measure::chance && !draw.chances.empty();
  const Value equal_chance = quotient_of(store_, kOne, Value::small(std::ssize(draw.items)));
  Values entries;
  for (size_t option = 0; option < draw.count; ++option)
    entries.insert(entries.end(), {draw.items[option], has_chances ? draw.chances[option] : equal_chance});
  return store_.constant(Type::tuple, entries);
}

bool Walker::postpone() {
  Runtime& runtime = machine_.runtime();
  const Draw& draw = runtime.pending.draw;
  const Site site = machine_.stack().user_frame().site();
  const Value options = layout_.postponed.contains(site) ? options_of(draw) : Value();
  if (!options.is_bound()) return false;

  if (runtime.mode.measure != Measure::chance)
    runtime.weight = product_of(store_, runtime.weight, Value::small(static_cast<int64_t>(draw.count)));
  deliver(Value(), postpone_in_common(store_, options, site));
  return true;
}

// In place of that card, or else as the result of the draw.
void Walker::deliver(Value card, Value value) {
  if (!card.is_bound()) return machine_.choose({.count = 1, .items = {value}, .equal_chance = kOne}, 0);
  machine_.for_each_value([&](Value& held) { held = held == card ? value : held; });
}

bool Walker::is_wide() const {
  if (offer_) return true;
  const bool is_of_integers =
      draw_->kind == Draw::Kind::integers && draw_->subject.is_small() && draw_->step.is_small();
  return (is_of_integers || is_postponed_range(store_, *draw_)) &&
         draw_->count >= (is_patient(machine_.runtime()) ? 16 : 3) &&
         draw_->count < static_cast<uint64_t>(table::kFar) &&
         !layout_.narrow.contains(machine_.stack().user_frame().site());
}

// A draw that the way has met before begins the next turn.
bool Walker::goes_on_in_line() const {
  return sites_.size() < Branch::kMostDraws &&
         std::ranges::count(sites_, machine_.stack().user_frame().site()) == 0 &&
         combinations_ * (is_wide() ? 1 : draw_->count) <= kMostCombinations;
}

void Walker::take_option(size_t draw) {
  if (draw_->count > UINT32_MAX) throw Declined{"a draw has too many options"};
  const DrawShape shape = {machine_.stack().user_frame().site(), static_cast<uint32_t>(draw_->count),
                           draw_->kind, draw_->kind == Draw::Kind::settlement ? draw_->about : Type::unbound};
  if (draw == branch_.draws) {
    leave_rest();
    branch_.shapes[draw] = shape;
    branch_.options[branch_.draws++] = 0;
    branch_.has_later_options = true;
  }

  if (shape != branch_.shapes[draw]) decline_other_draws();

  const uint32_t option = branch_.options[draw];
  if (draw + 1 == branch_.draws && std::exchange(branch_.has_later_options, false) &&
      option + 1 < draw_->count) {
    Branch& next = branches.emplace_back(branch_);
    next.part = region_.part();
    next.has_later_options = true;
    ++next.options[draw];
  }
  sites_.push_back(shape.site);
  combinations_ *= std::min(draw_->count, kMostCombinations + 1);
  machine_.choose(*draw_, option);
}

// Each run takes the options from the first that is left, as far as they go the same way. All of them hold
// only for the points that the last has left.
void Walker::take_wide_draw() {
  leave_rest();
  wide_site_ = machine_.stack().user_frame().site();
  has_moving_ends_ = offer_.has_value();
  is_of_card_ = draw_->kind == Draw::Kind::settlement;
  if (has_moving_ends_ && layout_.narrow.contains(wide_site_)) reject_coordinate();

  const Affine top = offer_ ? offer_->second : Affine{0, static_cast<int64_t>(draw_->count) - 1};
  const Value first = offer_ ? offer_->first : is_of_card_ ? draw_->step : draw_->subject;
  const Value step = offer_ || is_of_card_ ? kOne : draw_->step;
  const Value offset = calculate_linear(store_, Operator::multiply, value_of(store_, Unknown::y), step);
  deliver(is_of_card_ ? draw_->subject : Value(), calculate_linear(store_, Operator::add, offset, first));
  at_wide_draw_.save(machine_);
  points_at_draw_ = region_.part().points;
  ways_at_draw_ = ways.size();
  stage_ = Stage::with_options;

  for (Affine low; low(region_.point()) <= top(region_.point()); low = region_.last_option() + Affine{0, 1}) {
    if (low != Affine()) at_wide_draw_.restore(machine_);
    if (ways.size() > ways_at_draw_ + kMostStretches) reject_coordinate();
    ++runs_;
    region_.begin_options(low, top);
    add_way(run_to_stop(), low);
  }

  const bool has_chances = is_of_card_ || machine_.runtime().mode.measure == Measure::chance;
  for (Way& way : std::span(ways).subspan(ways_at_draw_)) {
    way.move.sources = region_.part().points;
    if (has_chances) way.scale.divisor = top + Affine{0, 1};
  }
}

// The layout may have gained a stop since the branch was left, so none applies on the way to its last option.
Stop Walker::run_to_stop() {
  const Scoped watching = machine_.watching(layout_.stops.empty() ? nullptr : static_cast<Watcher*>(this));
  may_stop_ = true;
  Stop stop = Stop::pause;
  try {
    stop = run_on();
  } catch (const Stopped&) {
    region_.take_offer();
  }
  may_stop_ = false;
  return stop;
}

void Walker::before(const Frame& frame, uint32_t pc) {
  if (!layout_.stops.contains(frame.code->first_site + pc)) return;
  machine_.stack().frames.back().pc = pc;
  throw Stopped{};
}

// Writing the state may still narrow the options, so they are only read from the region afterwards.
void Walker::add_way(Stop stop, Affine first_option) {
  Way way = {.move = {.from = row_, .to = Way::kDropped}, .weight = machine_.runtime().weight};
  if (stop == Stop::ended && machine_.stack().frames.empty()) {
    way.move.to = Way::kEnded;
    way.values = {in_x_alone(exploration_.outcome_of(machine_.result(), machine_.result_span()))};
  } else if (stop != Stop::dropped) {
    lead_to_row(way, first_option);
  }
  way.options = region_.last_option() - first_option + Affine{0, 1};
  way.move.sources = region_.part().points;
  way.scale.guard = region_.part().guard;
  ways.push_back(std::move(way));
}

void Walker::lead_to_row(Way& way, Affine first_option) {
  if (stage_ == Stage::with_options && !layout_.axis && layout_.contrast.empty())
    layout_.axis = axis_in_use(machine_);
  const std::optional<Rows::Arrival> arrival = rows_.arrive();
  if (!arrival) {
    stage_ = Stage::off_line;
    reject_coordinate();
  }
  if (keeps_counters_) way.values = mapped(rows_.counters(), [&](Value value) { return in_x_alone(value); });

  const Form point = arrival->point;
  table::Move& move = way.move;
  move.to = arrival->row;
  move.first = point.at(point.y < 0 ? region_.last_option() : first_option);
  move.last = point.at(point.y < 0 ? first_option : region_.last_option());
  move.stride = move.is_window() ? std::abs(point.y) : 1;
  if (point.y == 0 && region_.last_option() != first_option)
    way.scale.factors = {region_.last_option() - first_option + Affine{0, 1}};
  if (std::max(std::abs(move.first.slope), std::abs(move.last.slope)) > table::kSteepest) reject_coordinate();
}

// For an outcome or a counter. It drops the unknown that is 0.
Value Walker::in_x_alone(Value value) {
  if (!value.is(Type::linear)) {
    if (!find_linear(store_, value)) return value;
    const Values items = mapped(Values(store_.items(value)), [&](Value item) { return in_x_alone(item); });
    return store_.constant(value.type(), items, store_.object(value).tag);
  }

  LinearForm form = linear_form(store_, value);
  std::erase_if(form.terms, [](const LinearTerm& term) { return Unknown{term.slot} == Unknown::zero; });
  if (!form.terms.empty() && Unknown{form.terms.back().slot} > Unknown::x) reject_coordinate();
  return form_value(store_, form);
}

void Walker::leave_rest() {
  for (const Region::Part& part : region_.take_rest()) branches.emplace_back(branch_).part = part;
}

// If a list holds several wide draws, they are made when they are read instead, and it is scanned in its
// order.
void Walker::postpone_if_listed() {
  Guesses& guesses = exploration_.instance().guesses();
  if (has_moving_ends_ || is_of_card_ || !machine_.runtime().shortcuts.has(Shortcut::postponing) ||
      guesses.boldness == Boldness::never)
    return;

  for (uint32_t place = store_.base_size(); place < store_.heap_size(); ++place) {
    const Object& list = store_.heap_object(place);
    const auto is_coordinate = [&](Value item) { return is_in_coordinates(store_, item); };
    if (list.type != Type::list || std::ranges::count_if(list.items, is_coordinate) < 2) continue;
    if (!layout_.postponed.insert(wide_site_).second) return;

    guesses.boldness = Boldness::bold;
    throw WrongGuess{list.tag == 0 ? WrongGuess::Kind::is_withdrawn : WrongGuess::Kind::order_is_read,
                     list.tag};
  }
}

// The way has read a coordinate. It is tried again with a row just before that place, or else with the wide
// draw postponed or taken an option at a time, or else a point at a time.
void Walker::try_another_way() {
  bool is_mended = may_stop_ && layout_.stops.insert(machine_.stack().frames.back().site()).second;
  if (stage_ != Stage::before_options) {
    ways.resize(ways_at_draw_);
    region_.forget_options(points_at_draw_);
    if (stage_ == Stage::off_line) postpone_if_listed();

    // A stop that was meant to save y is of no use without it.
    if (stage_ == Stage::off_line && !layout_.narrow.contains(wide_site_) && !has_moving_ends_)
      layout_.stops.erase(machine_.stack().frames.back().site());
    is_mended = is_mended || (!has_moving_ends_ && layout_.narrow.insert(wide_site_).second);
  }
  if (!is_mended && branch_.is_pointwise) throw Declined{"its numbers are too large for a row"};

  leave_rest();
  Branch& again = branches.emplace_back(branch_);
  again.part = region_.part();
  again.is_pointwise |= !is_mended;
}

}  // namespace statesum::tables
