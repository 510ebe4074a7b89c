#include "chain/decisions/two_players.h"

#include <algorithm>
#include <unordered_set>

#include "base/hash.h"
#include "chain/decisions/one_player.h"

namespace statesum::chain {
namespace {

using Score = std::optional<Quantity>;

// The opponent's best reply to the player's picks, with the values of all nodes. It has the picks of both.
Strategy best_reply(const Task& task, const Policy& picks, Budget& budget) {
  const Arena& arena = task.arena;
  Graph graph;
  std::vector<Owner> owners(arena.owners.begin(), arena.owners.end());
  for (NodeId node = 0; node < owners.size(); ++node) {
    std::span<const Edge> edges = arena.graph.edges_from(node);
    if (owners[node] == Owner::player) {
      edges = edges.subspan(picks[node], 1);
      owners[node] = Owner::chance;
    }
    std::ranges::copy(edges, graph.add_edges(edges.size()));
    graph.finish_node();
  }

  const MirroredTask mirrored({{graph, owners, arena.weights, arena.rewards},
                               task.ends,
                               task.start,
                               task.endless,
                               task.arithmetic,
                               true});
  Strategy reply = MirroredTask::unmirrored(solve_for_one(mirrored.task(), budget));
  for (NodeId node = 0; node < owners.size(); ++node) {
    if (arena.owners[node] != Owner::opponent || reply.picks[node] == Strategy::kNoPick)
      reply.picks[node] = picks[node];
  }
  return reply;
}

Score score_along(const Arena& arena, const Strategy& strategy, const Edge& edge) {
  const Score& later = strategy.values[edge.target];
  return later ? Score(*later + arena.rewards[edge.label]) : std::nullopt;
}

// Certainly, for the player. To have no score is the worst.
bool is_better(const Score& rival, const Score& best) {
  if (!rival || !best || rival == best) return rival && !best;
  return (*rival - *best).sign() == 1;
}

Strategy improve(const Task& task, Policy picks, Budget& budget) {
  // Only nodes without a score could bring the same picks back.
  for (std::unordered_set<uint64_t> tried;;) {
    Strategy reply = best_reply(task, picks, budget);
    uint64_t hash = 0;
    bool has_switched = false;
    for (NodeId node = 0; node < picks.size(); ++node) {
      if (task.arena.owners[node] != Owner::player) continue;
      budget.poll();
      const std::span<const Edge> options = task.arena.graph.edges_from(node);
      Score best = score_along(task.arena, reply, options[picks[node]]);
      for (uint32_t place = 0; place < options.size(); ++place) {
        Score score = score_along(task.arena, reply, options[place]);
        if (!is_better(score, best)) continue;
        best = std::move(score);
        picks[node] = place;
        has_switched = true;
      }
      hash = mix(hash, picks[node]);
    }
    if (!has_switched || !tried.insert(hash).second) return reply;
  }
}

bool is_finite(const Score& score) {
  return score && !score->is_infinite();
}

Score between(const Score& low, const Score& high, const Arithmetic& arithmetic) {
  if (low == high) return low;
  if (!is_finite(low) || !is_finite(high) || arithmetic.is_exact()) return std::nullopt;
  return Interval::hull(low->bounds(arithmetic.bits + 64), high->bounds(arithmetic.bits + 64));
}

// Improves the player's picks. There is no value unless the two replies prove one.
Strategy solve_from_below(const Task& task, const Policy& guess, Budget& budget) {
  Strategy lower = improve(task, guess, budget);
  if (!lower.value || lower.value == Quantity::infinity()) return lower;

  const MirroredTask mirrored(task);
  const Strategy upper = MirroredTask::unmirrored(best_reply(mirrored.task(), lower.picks, budget));
  for (NodeId node = 0; node < lower.values.size(); ++node)
    lower.values[node] = between(lower.values[node], upper.values[node], task.arithmetic);
  lower.value = lower.values[task.start];
  return lower;
}

Strategy solve_from_above(const Task& task, const Policy& guess, Budget& budget) {
  return MirroredTask::unmirrored(solve_from_below(MirroredTask(task).task(), guess, budget));
}

std::vector<uint32_t> any_end_components(const Arena& arena, Budget& budget) {
  return end_components(arena, std::vector(arena.weights.size(), true), budget);
}

// Whether that side can keep a run going at no loss, in a set which the other could leave, but only at a
// loss. If there is no such set for either, no other pair of picks that neither can improve on has another
// value: the nodes where it differed most would hold one.
bool can_outwait(const Arena& arena, const Strategy& best, Owner side, Budget& budget) {
  Graph ties;
  std::vector<Owner> owners(arena.graph.size(), Owner::chance);
  std::vector<NodeId> could_give_in;
  for (NodeId node = 0; node < arena.graph.size(); ++node) {
    budget.poll();
    for (const Edge& edge :
         is_finite(best.values[node]) ? arena.graph.edges_from(node) : std::span<const Edge>()) {
      const Score score = score_along(arena, best, edge);
      if (!arena.decides(node) || score == best.values[node]) {
        ties.add_edge(edge.target, edge.label);
      } else if (arena.owners[node] != side) {
        could_give_in.push_back(node);
      }
    }
    ties.finish_node();
    if (arena.owners[node] == side) owners[node] = Owner::player;
  }

  const std::vector<uint32_t> groups =
      any_end_components({ties, owners, arena.weights, arena.rewards}, budget);
  return std::ranges::any_of(could_give_in, [&](NodeId node) { return groups[node] != kNoGroup; });
}

// Only fractions can tell which options tie.
Strategy solve_with_stalling(const Task& task, Policy guess, Budget& budget) {
  const auto is_exact = [](const Quantity& number) { return number.is_exact(); };
  if (!std::ranges::all_of(task.arena.weights, is_exact) ||
      !std::ranges::all_of(task.arena.rewards, is_exact) ||
      !std::ranges::all_of(task.ends, is_exact, &EndValue::value))
    throw PrecisionLost{};

  const Task exact = {task.arena, task.ends, task.start, task.endless, Arithmetic::exact(), true};
  steer_to_ends(task.arena.graph, task.arena.owners, guess);
  Strategy best = solve_from_below(exact, guess, budget);
  if (!best.value) best = solve_from_above(exact, guess, budget);
  if (!best.value || (!best.value->is_infinite() && (can_outwait(task.arena, best, Owner::player, budget) ||
                                                     can_outwait(task.arena, best, Owner::opponent, budget))))
    return {.picks = std::move(guess), .is_deadlocked = true};
  return best;
}

}  // namespace

Strategy solve_for_two(const Task& task, Policy guess, Budget& budget) {
  if (task.endless == DecisionProblem::Endless::scores_zero) {
    // Switching is sure to find the best picks only for the side that gains by ending.
    const bool gains =
        std::ranges::none_of(task.ends, [](const EndValue& end) { return end.value.sign() == -1; });
    return (gains ? solve_from_below : solve_from_above)(task, guess, budget);
  }

  const std::vector<uint32_t> groups = any_end_components(task.arena, budget);
  const bool always_ends = std::ranges::count(groups, kNoGroup) == std::ssize(groups);
  return always_ends ? solve_from_below(task, guess, budget)
                     : solve_with_stalling(task, std::move(guess), budget);
}

}  // namespace statesum::chain
