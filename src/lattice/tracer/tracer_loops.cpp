// Loops and generators.
#include <algorithm>

#include "lattice/tracer/long_loop.h"
#include "lattice/tracer/tracer.h"
#include "program/values/records.h"

namespace statesum::lattice {
namespace {

// Nothing shows the tracer that such a list has stopped growing in every run.
constexpr int kMostAdded = 50;

// A `while` loop that goes round by chance this often may well have no bound.
constexpr int kMostLapsByChance = 300;

constexpr size_t kMostFacts = 6;

// What has become known since the lap: the latest tests on the way here, and the latest conditions.
Values facts_since(Session& session, Guard guard, uint32_t first_term, size_t first_condition) {
  Values tests;
  for (; guard != Guards::kAlways && tests.size() < kMostFacts; guard = session.guards.parent(guard)) {
    const Value test = session.guards.test_as_written(guard);
    if (!is_term(test) || index_of(test) < first_term) break;
    tests.push_back(test);
  }
  const std::vector<Trace::Condition>& conditions = session.trace.conditions;
  for (size_t index = conditions.size(); index-- > first_condition && tests.size() < 2 * kMostFacts;) {
    if (is_term(conditions[index].holds)) tests.push_back(conditions[index].holds);
  }
  return tests;
}

// Such a list would lose the order of its source.
bool builds_list(const Code& code, const Instruction& begin) {
  return std::ranges::any_of(code.instructions, [&](const Instruction& each) {
    return each.op == Op::pass_order && each.b == begin.to + 2;
  });
}

}  // namespace

// The paths of a selection or a term would meet again at the loop's head, each with a position of its own. So
// such a loop has None for a position, and is started there.
void Tracer::begin_loop(const Cursor& at) {
  if (const Value source = at.operand(at.now().a); is_selection(source) || is_term(source)) {
    Values& registers = at.path.heap.edit(index_of(at.frame())).items;
    std::ranges::copy(std::array{source, Value::none(), Value::none()}, registers.begin() + at.now().to);
  } else {
    start_loop(at, at.now(), read(at, at.now().a));
  }
  go(at.work, std::move(at.path), at.pc + 1);
}

// A loop that takes its items out of order has a guess, as on the machine, by which the code after it can
// tell.
void Tracer::start_loop(const Cursor& at, const Instruction& begin, Value source) {
  if (is_term(source)) {
    const Value items = containers_.items_of_ranges(at.path, source);
    source = items.is_bound() ? items : store_.tuple(containers_.elements(at.path, source));
  }
  if ((begin.variant & (kOrderBlind | kMayStopEarly)) == kOrderBlind && !builds_list(at.code(), begin))
    source = containers_.unsorted(at.path, source);
  if (has_own_iterator(session_, at.path, source))
    source = call_prelude(at.path, "objects._iterable", {source});
  source = plain_of(store_, source);
  if (is_term(source) || is_selection(source)) session_.decline("a loop over this object cannot be followed");

  const Value position = containers_.first_position(at.path, source, (begin.variant & kOrderBlind) == 0);
  const Value guess = containers_.is_unordered(at.path, source) ? kOne : Value::none();
  Values& registers = at.path.heap.edit(index_of(at.frame())).items;
  std::ranges::copy(std::array{source, position, guess}, registers.begin() + begin.to);
}

// A running variable would gain values with each pass, though the runs that have them are gone. So those that
// the pass has tested are narrowed to what its tests allow.
void Tracer::go_round(const Cursor& at, Path& path, uint32_t head) {
  Terms& terms = session_.terms;
  Lap& lap = laps_[at.code().first_site + head];
  const bool is_by_chance = lap.frame == at.frame() && lap.guard != path.guard;
  lap.laps_by_chance = lap.frame != at.frame() ? 0 : lap.laps_by_chance + (is_by_chance ? 1 : 0);
  if (lap.laps_by_chance > kMostLapsByChance && at.code().instructions[head].op != Op::next_item)
    session_.decline("this loop may draw without end");

  const Values facts = facts_since(session_, path.guard, lap.terms, lap.conditions);
  const auto narrow = [&](Value holder, size_t place) {
    const Value value = session_.record(path, holder).items[place];
    if (!is_term(value) || index_of(value) < lap.terms || terms.is_boolean(value) ||
        terms.is(value, Term::Kind::unknown) || !terms.gates->has_domain(value))
      return;
    const Value narrower = terms.gates->narrowed(value, facts);
    if (narrower != value) session_.edit(path, holder).items[place] = narrower;
  };

  for (const uint32_t reg : facts.empty() ? std::span<const uint32_t>() : at.code().live[head]) {
    const Value value = session_.record(path, at.frame()).items[reg];
    const bool is_cell = at.code().registers[reg].role == Register::Role::cell && is_object(value);
    narrow(is_cell ? value : at.frame(), is_cell ? 0 : reg);
  }
  for (size_t global = 0; !facts.empty() && global < session_.record(path, globals_).items.size(); ++global)
    narrow(globals_, global);
  lap = {at.frame(), path.guard, terms.size(), session_.trace.conditions.size(), lap.laps_by_chance};
}

// The instruction after the last one that can lead back to the head.
uint32_t Tracer::end_of_loop(const Code& code, uint32_t head) {
  const auto [entry, is_new] = loop_ends_.try_emplace(code.first_site + head, code.instructions[head].c);
  for (uint32_t pc = head + 1; is_new && pc < code.instructions.size(); ++pc) {
    const Instruction& each = code.instructions[pc];
    if (jumps(each.op) && static_cast<uint32_t>(each.c) == head)
      entry->second = std::max(entry->second, pc + 1);
  }
  return entry->second;
}

// Runs the whole loop. The paths that leave it early wait in the worklist around it.
void Tracer::loop(const Cursor& at) {
  const Instruction& now = at.now();
  const Region region{at.pc + 1, end_of_loop(at.code(), at.pc)};
  const Body body = [&](Path path, Value item) {
    if (now.to != kNoOperand) path.heap.edit(index_of(at.frame())).items[now.to] = item;

    Paths again;
    for (Path& done : run(at.work.activation, std::move(path), region.begin, region)) {
      const uint32_t pc = done.heap.find(index_of(at.frame()))->pc;
      if (pc == at.pc) {
        again.push_back(std::move(done));
      } else {
        go(at.work, std::move(done), pc);
      }
    }
    return merger_.merge(std::move(again));
  };

  if (at.operand(now.a + 1) == Value::none())
    start_loop(at, at.code().instructions[at.pc - 1], read(at, now.a));
  const Value source = read(at, now.a);
  // Which of two faults comes first would depend on the order.
  const Scoped in_any_order(session_.ignores_faults,
                            session_.ignores_faults || at.operand(now.a + 2).is_small());
  std::optional<Path> finished;
  if (!session_.holds(at.path, source, Type::iterator)) {
    finished = loop_over_items(std::move(at.path), at.frame(), now.a, body);
  } else if (session_.record(at.path, source).code == nullptr) {
    finished = loop_over_items(std::move(at.path), source, 0, body);
  } else {
    finished = loop_over_generator(std::move(at.path), source, body);
  }
  if (finished) go(at.work, std::move(*finished), now.c);
}

// The source and the position are two items of a frame, or of an iterator, which has none once it is
// exhausted.
std::optional<Path> Tracer::loop_over_items(Path path, Value holder, size_t source, const Body& body) {
  const uint32_t first_term = session_.terms.size();
  int added_by_chance = 0;
  while (true) {
    const Record& state = session_.record(path, holder);
    if (state.items.empty()) return path;

    Value position = state.items[source + 1];
    if (const Value view = state.items[source]; is_symbol(view, Symbol::long_view) && position != kConflict) {
      // Such a loop cannot be taken up again in the middle, so it has no position once it has begun.
      const bool is_iterator = state.code == nullptr;
      path.heap.edit(index_of(holder)).items[source + 1] = kConflict;
      std::optional<Path> finished = loop_over_long_view(std::move(path), view, body);
      if (finished && is_iterator) builtins_.exhaust(*finished, holder);
      return finished;
    }

    const std::optional<Containers::Next> next = containers_.next_item(path, state.items[source], position);
    if (!next) {
      if (state.code == nullptr) builtins_.exhaust(path, holder);
      return path;
    }
    if (is_term(next->presence) && index_of(next->presence) >= first_term && ++added_by_chance > kMostAdded)
      session_.decline("a list keeps growing by chance during a loop over it");
    if (audit_) audit_->next_item(path, state.items[source], position, next->item);
    path.heap.edit(index_of(holder)).items[source + 1] = position;

    auto [present, absent] = session_.fork(std::move(path), next->presence);
    Paths again;
    if (present) present = body(std::move(*present), next->item);
    if (present) again.push_back(std::move(*present));
    if (absent) again.push_back(std::move(*absent));
    if (again.empty()) return std::nullopt;
    path = *merger_.merge(std::move(again));
  }
}

std::optional<Path> Tracer::loop_over_generator(Path path, Value generator, const Body& body) {
  const Record& record = session_.record(path, generator);
  const uint32_t pc = record.pc;
  Activation activation{generator, *record.code, &body};
  run(activation, std::move(path), pc, {0, static_cast<uint32_t>(activation.code.instructions.size())});
  return merger_.merge(std::move(activation.returned));
}

std::optional<Path> Tracer::loop_over_long_view(Path path, Value view, const Body& body) {
  if (std::exchange(session_.in_long_loop, true)) session_.decline("loops over a long lattice are nested");

  const Board& board = session_.trace.board;
  std::optional<Path> going = std::move(path);
  for (const View::Item& item : drawing_.items_of(view)) {
    const BeforeItem before = {item.value, going->heap, session_.trace.weights.size()};
    session_.in_repeated_line = board.is_repeated(item.anchor);
    going = body(std::move(*going), item.value);
    if (!going) break;
    if (std::abs(board.line_of(item.anchor) - Board::kMargin) <= kSteadyLines)
      expect_steady(session_, before, *going);
  }

  session_.in_long_loop = session_.in_repeated_line = false;
  return going;
}

// The loop's body may itself take items from this generator, so it goes on from wherever it then is.
void Tracer::yield(const Cursor& at) {
  Activation& activation = at.work.activation;
  const Value item = read(at, at.now().a);
  at.path.heap.edit(index_of(at.frame())).pc = at.pc + 1;

  std::optional<Path> resumed = (*activation.reader)(std::move(at.path), item);
  if (!resumed) return;

  const Record& generator = session_.record(*resumed, at.frame());
  if (generator.code == nullptr) {
    activation.returned.push_back(std::move(*resumed));
  } else {
    const uint32_t pc = generator.pc;
    go(at.work, std::move(*resumed), pc);
  }
}

}  // namespace statesum::lattice
