#include "process/tables/table_route.h"

#include <fmt/format.h>

#include "base/platform/system.h"
#include "base/text.h"

namespace statesum::tables {
namespace {

// A little more than Truncation explores before it looks for states without end.
constexpr uint64_t kFirstLook = 2500;
constexpr uint64_t kFirstImpatientLook = 6;
constexpr uint64_t kGrowthOfLooks = 8;
constexpr uint64_t kLastLook = 200'000;

constexpr uint64_t kWideDraw = kNarrowestWideDraw;
constexpr uint64_t kOptionsBeforeAttempt = 10'000;
constexpr size_t kManyPools = 32;
constexpr int kMostAttempts = 4;
constexpr int kMostRestarts = 64;

// The machine may need far fewer states than the table has rows. So planning is given up after some runs, and
// tried again with more once the machine has had more time too.
constexpr double kRunsOfFirstRound = 250'000;
constexpr int kLastRound = 2;

// A table below both takes a fraction of a second.
constexpr double kLittleWork = 5e8;
constexpr double kFewCells = 1 << 25;
constexpr double kWorkOfSeconds = 3e10;

// A state of the machine costs as much as a few thousand additions here. So it gets a tenth of the table's
// time.
constexpr double kWorkPerEffort = 40'000;
constexpr double kMostEffortToWait = 2e6;

// The places whose draws the machine has postponed in the state that it is in.
std::set<Site> postponed_sites(Store& store) {
  std::set<Site> sites;
  for (uint32_t place = store.base_size(); place < store.heap_size(); ++place) {
    if (store.heap_object(place).flavor == Flavor::postponed) sites.insert(store.heap_object(place).tag);
  }
  return sites;
}

size_t count_pools(Store& store) {
  size_t pools = 0;
  for (uint32_t place = store.base_size(); place < store.heap_size(); ++place)
    pools += store.heap_object(place).type == Type::pool ? 1 : 0;
  return pools;
}

void forget_outcomes(RowGraph& graph) {
  for (RowGraph::Label& label : graph.labels) std::ranges::fill(label.values, kOne);
}

}  // namespace

bool TableRoute::may_serve(Experiment& instance, const Query& query) {
  return instance.machine().runtime().shortcuts.has(Shortcut::tables) && instance.guesses().forgets &&
         query.goal == Query::Goal::none && query.statistic != Query::Statistic::extreme &&
         !query.wants_samples && !query.wants_cells && !query.takes_other_route;
}

TableRoute::TableRoute(Exploration& exploration, const Query& query)
    : exploration_(exploration),
      guesses_(exploration.instance().guesses()),
      query_(query),
      is_patient_(is_patient(exploration.instance().machine().runtime())) {
  exploration.watch_effort([this](Exploration::Effort effort) { watch(effort); });
}

uint64_t TableRoute::scale_of_round() const {
  return round_ == 0 ? 1 : round_ == 1 ? kGrowthOfLooks : kGrowthOfLooks * kGrowthOfLooks;
}

void TableRoute::watch(Exploration::Effort effort) {
  const bool has_restarted =
      effort.options < effort_.options || (effort.width == 0 && effort.states < effort_.states);
  if (has_restarted) next_look_ = 0;
  effort_ = {effort.width == 0 || has_restarted ? effort.states : effort_.states, effort.options,
             effort.width};

  const bool has_waited = totals_ && static_cast<double>(effort_.states + effort_.options) >= effort_to_wait_;
  if (has_waited || (!totals_ && tried_.attempts < kMostAttempts && wants_attempt(effort)))
    throw TurnWanted{};
}

// A wide draw brings a coordinate with it. Otherwise an axis must be found, and outside a clock: within one,
// the machine has the same graph for every pass.
bool TableRoute::wants_attempt(Exploration::Effort effort) {
  layout_ = {};
  const bool has_wide_draw = exploration_.source().widest_range() >= kWideDraw || !guesses_.cuts.empty();
  if (effort.width > 0)
    return has_wide_draw && effort.width >= kWideDraw &&
           effort.options >= kOptionsBeforeAttempt * scale_of_round() && tries_wide_draws();

  // A numeral is never offered as a draw, and nor are the items of a list that are left undecided.
  const StateTable& states = exploration_.explorer().table();
  if (has_wide_draw && round_ == 0 && count_pools(exploration_.store()) >= kManyPools && tries_wide_draws())
    return true;

  next_look_ = std::max(next_look_, (is_patient_ ? kFirstLook : kFirstImpatientLook) * scale_of_round());
  if (effort.states < next_look_ || next_look_ > kLastLook) return false;
  const bool is_first_look = std::exchange(next_look_, next_look_ * kGrowthOfLooks) == kFirstLook;

  // Of all cycles, a table takes only a turn that leads back to its own start.
  if (is_first_look && !has_wide_draw && exploration_.explorer().has_early_cycle()) return false;
  if (exploration_.explorer().stages().size() % 2 == 1 && !has_wide_draw && is_patient_) return false;
  if (take_contrast(guesses_.contrast)) return true;

  layout_.axis = find_axis(exploration_.instance().machine(), exploration_.source(), states);
  layout_.postponed = postponed_sites(exploration_.store());
  return layout_.axis ? tried_.axes.insert(*layout_.axis).second
                      : (has_wide_draw || !is_patient_) && tries_wide_draws();
}

// For a form in several counters that a run has compared. The coordinate in it stands for the one on the
// axis.
bool TableRoute::take_contrast(Value form) {
  if (!form.is(Type::linear) || tried_.contrast) return false;
  std::vector<LinearTerm> terms = linear_form(exploration_.store(), form).terms;
  if (terms.back().counter == kCoordinate && layout_.axis) {
    terms.back().counter = counter_on(exploration_.instance().machine(), *layout_.axis).value_or(kCoordinate);
  }
  if (std::ranges::any_of(terms, [](const LinearTerm& term) { return term.counter >= kCoordinate; }))
    return false;

  layout_ = {.contrast = std::move(terms)};
  return tried_.contrast = true;
}

// To a route that races with this one.
void TableRoute::show_promise(bool is_near_end) const {
  Budget& budget = exploration_.store().budget();
  budget.set_outlook(
      {.is_large = budget.outlook().is_large, .is_promising = true, .is_near_end = is_near_end});
}

void TableRoute::take_turn() {
  if (!totals_) exploration_.keep_diagnosis();
  exploration_.restart();
  if (totals_) {
    is_chosen_ = true;
    release_free_memory();
    return;
  }

  attempt();
  if (!totals_) return;
  const table::Schedule& schedule = totals_->schedule();
  show_promise(schedule.work <= kWorkOfSeconds);
  is_chosen_ = schedule.work <= kLittleWork && schedule.most_cells <= kFewCells;
  effort_to_wait_ =
      std::min(std::max(schedule.work, 160 * schedule.most_cells) / kWorkPerEffort, kMostEffortToWait);
}

// The planner has guesses of its own, which may be withdrawn for the sake of points that no run reaches. The
// machine gets its own back, but for those that have changed the objects which all states share.
void TableRoute::attempt() {
  ++tried_.attempts;
  show_promise(false);
  const Guesses of_machine = guesses_;
  try {
    for (int restarts = 0; restarts < kMostRestarts && !plan();) ++restarts;
  } catch (const OutOfRuns&) {
    ++round_;
    tried_ = {};
  } catch (const Declined& declined) {
    obstacle_ = declined.reason;
  } catch (Failure& failure) {
    obstacle_ = "it may meet this: " + failure.in_brief();
    if (failure.kind() == Failure::Kind::time || failure.kind() == Failure::Kind::interrupted) {
      diagnose(failure);
      throw;
    }
  }

  const Guesses of_planner = std::exchange(guesses_, of_machine);
  guesses_.varying_globals = of_planner.varying_globals;
  guesses_.ordered_lists = of_planner.ordered_lists;

  constexpr double kSmallestCell = 4;
  if (totals_ && totals_->schedule().most_cells * kSmallestCell >
                     static_cast<double>(exploration_.store().budget().memory_left()))
    totals_.reset();
}

// False if it has to start again. numpy's integers would wrap round, which a coordinate does not show.
bool TableRoute::plan() {
  for (const LinearTerm& term : layout_.contrast) guesses_.set_counter(term.counter, {});
  try {
    RowGraph graph = plan_rows(exploration_, layout_, query_.statistic == Query::Statistic::moments,
                               round_ < kLastRound ? kRunsOfFirstRound * scale_of_round() : HUGE_VAL);
    if (exploration_.store().scalar_guesses().has_scalars()) throw Declined{"it uses numpy's numbers"};
    if (!wants_outcomes_) forget_outcomes(graph);
    totals_.emplace(exploration_, query_, std::move(graph));
    return true;
  } catch (const WrongGuess& guess) {
    const bool is_of_contrast = guess.type == Type::linear &&
                                std::ranges::count(layout_.contrast, guess.subject, &LinearTerm::counter) > 0;
    if (is_of_contrast || guess.kind == WrongGuess::Kind::counter_divides)
      throw Declined{"a total is also read by itself"};
    if (guess.type != Type::linear || !take_contrast(guess.value)) exploration_.withdraw(guess);
  }
  return false;
}

Totals TableRoute::solve(const Arithmetic& arithmetic) {
  const bool has_short_numbers = arithmetic.is_modular() || arithmetic.is_in_machine_floats();
  show_promise(has_short_numbers && totals_->schedule().work <= kWorkOfSeconds);
  try {
    return totals_->solve(arithmetic);
  } catch (Failure& failure) {
    if (failure.is_time_or_memory() && arithmetic.is_exact())
      failure.help("exact numbers grow long, so --float may be far cheaper");
    diagnose(failure);
    throw;
  }
}

void TableRoute::diagnose(Failure& failure) const {
  if (!totals_) exploration_.diagnose(failure);
  if (!failure.is_time_or_memory() || !failure.begin_diagnosis()) return;
  if (layout_.last_draw != 0) failure.at(exploration_.instance().program().span_of(layout_.last_draw));
  if (!totals_) return;
  failure.note(fmt::format("the states that differ only in {} are the rows of a table, which has {}",
                           name_of_axis(), size_of_table()));
  failure.help(fmt::format("let {} or the other variables take fewer values", name_of_axis()));
}

std::string TableRoute::name_of_axis() const {
  return layout_.axis ? name_of(*layout_.axis, exploration_.instance().program()) : "one number";
}

std::string TableRoute::size_of_table() const {
  const table::Schedule& schedule = totals_->schedule();
  return fmt::format("{} cells in {} rows, of which {} are stored at once",
                     with_commas(static_cast<uint64_t>(schedule.cells)),
                     with_commas(schedule.plan.rows.size()),
                     with_commas(static_cast<uint64_t>(schedule.most_cells)));
}

// Without a question, every outcome counts.
std::optional<Passage> TableRoute::explain(Exploration& exploration) {
  const Query query = {.statistic = Query::Statistic::distribution};
  if (!may_serve(exploration.instance(), query)) return std::nullopt;

  TableRoute route(exploration, query);
  route.wants_outcomes_ = false;
  exploration.restart();
  while (!route.totals_) {
    try {
      exploration.explore(kFirstLook * kGrowthOfLooks);
      break;
    } catch (const TurnWanted&) {
      route.take_turn();
    }
  }

  if (route.totals_) {
    return Passage{
        "Table",
        {fmt::format(
             "`count`, `total`, `prob`, `mean`, `variance` and `dist` need not find all those states. "
             "The ones that differ only in {} are a row of a table.",
             route.name_of_axis()),
         fmt::format("It has at most {}.", route.size_of_table())}};
  }
  if (route.obstacle_.empty()) return std::nullopt;
  return Passage{"Table", {fmt::format("The states are not summed as a table, since {}.", route.obstacle_)}};
}

}  // namespace statesum::tables
