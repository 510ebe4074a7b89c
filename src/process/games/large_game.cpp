#include "process/games/large_game.h"

#include "engine/components.h"
#include "process/explore/call_solver.h"

namespace statesum {
namespace {

bool is_about_counter(const WrongGuess& guess) {
  return guess.kind == WrongGuess::Kind::value_is_read && guess.type == Type::linear;
}

}  // namespace

bool LargeGame::may_serve(Experiment& instance, const Query& query) {
  const Shortcuts shortcuts = instance.machine().runtime().shortcuts;
  return query.goal != Query::Goal::none && !query.wants_policy && !query.takes_other_route &&
         (shortcuts.has(Shortcut::turns) || shortcuts.has(Shortcut::late_totals));
}

// Every counter gets a second chance, as the late total.
bool LargeGame::explore() {
  Guesses& guesses = exploration_.instance().guesses();
  plain_rules_ = guesses.counters;
  if (machine_.runtime().shortcuts.has(Shortcut::late_totals)) guesses.counters.clear();
  while (true) {
    try {
      begin();
      scout();
      if ((total_ || !turns_->empty()) && find_states()) return true;
      break;
    } catch (const WrongGuess& guess) {
      withdraw(guess);
    }
  }
  guesses.counters = plain_rules_;
  exploration_.restart();
  return false;
}

void LargeGame::withdraw(const WrongGuess& guess) {
  const bool was_known =
      is_about_counter(guess) && guess.subject < plain_rules_.size() &&
      plain_rules_[guess.subject].kind != CounterRule::Kind::always &&
      exploration_.instance().guesses().counter(guess.subject).kind == CounterRule::Kind::always;
  if (was_known) {
    exploration_.set_rule(guess.subject, plain_rules_[guess.subject]);
  } else {
    exploration_.withdraw(guess);
  }
}

void LargeGame::begin() {
  exploration_.begin_run();
  const Shortcuts shortcuts = machine_.runtime().shortcuts;
  summaries_ = std::make_unique<Summaries>(machine_, solve_call);
  source_.emplace(machine_, shortcuts.has(Shortcut::summaries) ? summaries_.get() : nullptr,
                  ProcessSource::Options{.with_counters = shortcuts.has(Shortcut::counters),
                                         .with_clocks = false,
                                         .with_windows = false,
                                         .with_shortcuts = false,
                                         .outcome_of = [this](Value result, Span place) {
                                           return exploration_.outcome_of(result, place);
                                         }});
  turns_.emplace(machine_, source_->stepper().successors());
  total_.reset();
  states_.emplace(machine_.store().budget()).intern(source_->state_now());
  entered_by_ = {source_->labels().intern(kOne, {})};
  stage_ = {};
  owners_.clear();
  factors_ = {};
}

// Random runs show which variables vary and find wrong guesses early. Then as many again look for the
// factors.
void LargeGame::scout() {
  constexpr int kRuns = 32;
  constexpr int kMostSteps = 20'000;
  Dice dice(0, 0);
  for (const bool takes_turns : {false, true}) {
    for (int run = 0, steps = 0; run < kRuns; ++run) {
      std::string state(states_->key(0));
      for (LabelId label = entered_by_[0]; place_of(state) != Place::end && ++steps < kMostSteps;) {
        machine_.store().budget().poll();
        source_->load(state);
        turns_->observe();
        if (expand(state, label, takes_turns) == Factors::kReadsTotal) break;
        const uint64_t edge = dice.below(out_.size());
        state = out_.successor(edge);
        label = out_.label(edge);
      }
    }
  }
}

// Gives the state's role. Its edges are in `out_`, unless it reads the total.
uint32_t LargeGame::expand(std::string_view state, LabelId entered_by, bool takes_turns) {
  out_.clear();
  source_->stepper().successors().begin_batch(out_);
  if (takes_turns && machine_.runtime().shortcuts.has(Shortcut::turns)) {
    if (const std::optional<uint32_t> turn = turns_->expand(state)) return *turn;
  }
  try {
    source_->expand({&state, 1}, out_);
    return Factors::kPlain;
  } catch (const WrongGuess& guess) {
    if (!is_read_late(guess, state, entered_by)) throw;
    return Factors::kReadsTotal;
  }
}

// The first counter that passes for one at a total of 0 is taken. `read_totals` checks the rest.
bool LargeGame::is_read_late(const WrongGuess& guess, std::string_view state, LabelId entered_by) {
  if (!is_about_counter(guess) || !machine_.runtime().shortcuts.has(Shortcut::late_totals) ||
      machine_.runtime().guesses.counter(guess.subject).kind != CounterRule::Kind::always ||
      (total_ && total_->counter() != guess.subject))
    return false;
  if (!total_) total_.emplace(source_->stepper(), guess.subject);
  return total_->expand(state, source_->labels()[entered_by].slots, 0, out_);
}

Owner LargeGame::owner_of_expanded() {
  const bool decides = source_->labels()[out_.label(0)].is_option;
  return decides ? owner_for(source_->decisions().last_player) : Owner::chance;
}

void LargeGame::add_edges(Graph& graph) {
  for (size_t edge = 0; edge < out_.size(); ++edge) {
    const NodeId target = states_->intern(out_.successor(edge));
    if (target == entered_by_.size()) entered_by_.push_back(out_.label(edge));
    graph.add_edge(target, out_.label(edge));
  }
}

bool LargeGame::find_states() {
  Budget& budget = machine_.store().budget();
  Graph& graph = stage_.graph;
  for (std::string state; graph.size() < states_->size(); graph.finish_node()) {
    budget.progress("finding states", states_->size());
    state = states_->key(graph.size());
    const bool is_end = place_of(state) == Place::end;
    const uint32_t role = is_end ? Factors::kPlain : expand(state, entered_by_[graph.size()], true);
    const bool has_edges = !is_end && role != Factors::kReadsTotal;
    if (source_->decisions().hidden) return false;
    if (has_edges) add_edges(graph);
    owners_.push_back(has_edges && role == Factors::kPlain ? owner_of_expanded() : Owner::chance);
    factors_.roles.push_back(role);
  }
  if (has_cycles(graph, Components(graph, budget))) return false;

  std::optional<std::vector<TotalRange>> ranges =
      ranges_of_total(graph, shifts(), LateTotal::kWidestRange, budget);
  if (!ranges) throw counter_is_read(total_->counter());
  factors_.ranges = std::move(*ranges);
  read_totals();

  const Observations& seen = machine_.runtime().seen;
  if (source_->decisions().hidden || seen.has_required || seen.has_weighed || seen.has_shuffled) return false;
  payoffs_ = payoffs_of(exploration_, stage_, source_->labels());
  factors_.shifts = shifts();
  factors_.turns = turns_->take();
  return true;
}

std::vector<Shift> LargeGame::shifts() {
  if (!total_) return std::vector<Shift>(source_->labels().size());
  std::optional<std::vector<Shift>> shifts = total_->shifts();
  if (!shifts) throw counter_is_read(total_->counter());
  return std::move(*shifts);
}

// Each state that reads the total gets a new node for each value of it. After those come the ends that they
// lead to.
void LargeGame::read_totals() {
  const NodeId size = stage_.graph.size();
  Graph graph;
  std::vector<std::pair<NodeId, int64_t>> readings;
  for (NodeId node = 0; node < size; ++node) {
    const std::span<const Edge> edges = stage_.graph.edges_from(node);
    std::ranges::copy(edges, graph.add_edges(edges.size()));
    const TotalRange range =
        factors_.roles[node] == Factors::kReadsTotal ? factors_.ranges[node] : TotalRange{0, -1};
    for (int64_t total = range.low; total <= range.high; ++total) {
      graph.add_edge(size + readings.size(),
                     total_->label_for_reading(source_->labels()[entered_by_[node]].slots));
      readings.emplace_back(node, total);
    }
    graph.finish_node();
  }

  const auto node_of = [&](NodeId state) {
    return state < size ? state : state + static_cast<NodeId>(readings.size());
  };
  for (const auto& [node, total] : readings) {
    machine_.store().budget().progress("reading the totals", graph.size() - size,
                                       static_cast<double>(readings.size()));
    if (!total_->expand(std::string(states_->key(node)), source_->labels()[entered_by_[node]].slots, total,
                        out_))
      throw counter_is_read(total_->counter());
    for (size_t edge = 0; edge < out_.size(); ++edge)
      graph.add_edge(node_of(states_->intern(out_.successor(edge))), out_.label(edge));
    graph.finish_node();
    owners_.push_back(owner_of_expanded());
  }

  for (NodeId state = 0; state < states_->size(); ++state) {
    if (state >= size) graph.finish_node();
    if (place_of(states_->key(state)) == Place::end)
      stage_.ends.push_back({node_of(state), std::string(states_->key(state))});
  }
  owners_.resize(graph.size(), Owner::chance);
  factors_.roles.resize(graph.size(), Factors::kPlain);
  factors_.ranges.resize(graph.size(), {0, 0});
  stage_.graph = std::move(graph);
  states_.reset();
}

Totals LargeGame::solve(const Arithmetic& arithmetic) const {
  expect_fit(payoffs_, arithmetic);
  for (const Turn& turn : factors_.turns) expect_fit(turn.weights, arithmetic);
  return totals_of_game(value_of_factored(payoffs_.problem(stage_.graph, owners_, query_), factors_,
                                          arithmetic, machine_.store().budget()));
}

Work LargeGame::work() const {
  return {fmt::format("the machine{}{}", factors_.turns.empty() ? "" : " + turns",
                      total_ ? " + a late total" : ""),
          static_cast<double>(stage_.graph.size())};
}

}  // namespace statesum
