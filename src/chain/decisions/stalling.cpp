#include "chain/decisions/stalling.h"

#include <algorithm>
#include <map>

#include "chain/decisions/policy_iteration.h"

namespace statesum::chain {
namespace {

std::map<uint32_t, std::vector<NodeId>> members_of(const std::vector<uint32_t>& groups) {
  std::map<uint32_t, std::vector<NodeId>> members;
  for (NodeId node = 0; node < groups.size(); ++node) {
    if (groups[node] != kNoGroup) members[groups[node]].push_back(node);
  }
  return members;
}

// The end component as a game in which the player may quit before each step. It is unbounded if and only if
// some way to stay gains on average. Member i is entered at node 2i, and moves at node 2i + 1.
Game game_of_quitting(const Arena& arena, const std::vector<NodeId>& members, int sign) {
  Game game = {arena.weights};
  const auto add_edge = [&](size_t target, LabelId label) {
    game.graph.add_edge(static_cast<NodeId>(target), label);
    game.rewards.push_back(arena.rewards[label] * sign);
  };

  for (size_t i = 0; i < members.size(); ++i) {
    add_edge(2 * members.size(), arena.plain());
    add_edge(2 * i + 1, arena.plain());
    game.graph.finish_node();
    for (const Edge& edge : arena.graph.edges_from(members[i])) {
      const auto target = std::ranges::lower_bound(members, edge.target);
      if (target != members.end() && *target == edge.target)
        add_edge(2 * (target - members.begin()), edge.label);
    }
    game.graph.finish_node();
    game.owners.insert(game.owners.end(), {Owner::player, arena.owners[members[i]]});
  }
  game.graph.finish_node();
  game.owners.push_back(Owner::chance);
  return game;
}

bool can_gain_for_ever(const Arena& arena, const std::vector<NodeId>& members, int sign,
                       const Arithmetic& arithmetic, Budget& budget) {
  const Game game = game_of_quitting(arena, members, sign);
  const auto may_have_sign = [&](int wanted) {
    return std::ranges::any_of(
        game.rewards, [&](const Quantity& reward) { return reward.sign().value_or(wanted) == wanted; });
  };

  // The player can come back to every edge, so without losses one gain is enough.
  if (!may_have_sign(1)) return false;
  return !may_have_sign(-1) || !solve_game(game, arithmetic, budget);
}

}  // namespace

Outlook outlook_of(const Arena& arena, int sign, const Arithmetic& arithmetic, Budget& budget) {
  const Graph& graph = arena.graph;
  std::vector<bool> gaining(graph.size());
  for (const auto& [group, members] :
       members_of(end_components(arena, std::vector(arena.weights.size(), true), budget))) {
    if (!can_gain_for_ever(arena, members, sign, arithmetic, budget)) continue;
    for (const NodeId node : members) gaining[node] = true;
  }

  std::vector<bool> targets(graph.size());
  for (NodeId node = 0; node < graph.size(); ++node)
    targets[node] = gaining[node] || graph.edges_from(node).empty();

  Outlook outlook = {surely_reaching(arena, targets, budget), std::move(gaining)};
  Policy unused(graph.size());
  steer_towards(graph, outlook.unbounded, unused,
                [&](NodeId from, const Edge&) -> bool { return outlook.competes[from]; });
  return outlook;
}

ReducedArena::ReducedArena(const Arena& arena, const std::vector<bool>& kept, bool may_stay, Budget& budget)
    : original_(arena) {
  for (const Quantity& reward : arena.rewards) free_labels_.push_back(reward.is_zero());
  groups_ = end_components(arena, free_labels_, budget);
  const std::map<uint32_t, std::vector<NodeId>> members = members_of(groups_);

  const auto copy_edges = [&](NodeId node) {
    const std::span<const Edge> edges = arena.graph.edges_from(node);
    for (uint32_t place = 0; place < edges.size(); ++place) {
      const Edge& edge = edges[place];
      if (kept[edge.target] && !is_free_move(node, edge)) add_edge(edge.target, edge.label, {node, place});
    }
  };

  const NodeId staying = arena.graph.size();
  for (NodeId node = 0; node < staying; ++node) {
    const std::vector<NodeId>* group = groups_[node] == kNoGroup ? nullptr : &members.at(groups_[node]);
    if (kept[node] && group == nullptr) {
      copy_edges(node);
    } else if (kept[node] && node != group->front()) {
      add_edge(group->front(), arena.plain(), {node, Strategy::kNoPick});
    } else if (kept[node]) {
      for (const NodeId member : *group) copy_edges(member);
      if (may_stay) add_edge(staying, arena.plain(), {node, Strategy::kNoPick});
    }
    graph_.finish_node();
    owners_.push_back(group != nullptr ? Owner::player : arena.owners[node]);
  }
  graph_.finish_node();
  owners_.push_back(Owner::chance);
}

bool ReducedArena::is_free_move(NodeId from, const Edge& edge) const {
  return groups_[from] != kNoGroup && groups_[from] == groups_[edge.target] && free_labels_[edge.label];
}

void ReducedArena::add_edge(NodeId target, LabelId label, Origin origin) {
  graph_.add_edge(target, label);
  origins_.push_back(origin);
}

Policy ReducedArena::expand(const Policy& policy) const {
  const Graph& graph = original_.graph;
  Policy picks(graph.size(), Strategy::kNoPick);
  std::vector<bool> settled(graph.size());

  for (NodeId node = 0; node < graph.size(); ++node) {
    const std::span<const Edge> edges = graph_.edges_from(node);
    if (edges.empty() || owners_[node] == Owner::chance) continue;
    const Origin origin = origins_[&edges[policy[node]] - graph_.edges_from(0).data()];
    if (origin.place != Strategy::kNoPick) {
      picks[origin.node] = origin.place;
      settled[origin.node] = true;
    } else if (!settled[node]) {
      // Any free move serves a player who stays. One who does not is steered to the way out below.
      const std::span<const Edge> own = graph.edges_from(node);
      picks[node] =
          std::ranges::find_if(own, [&](const Edge& edge) { return is_free_move(node, edge); }) - own.begin();
    }
  }

  steer_towards(graph, settled, picks,
                [&](NodeId from, const Edge& edge) { return is_free_move(from, edge); });
  return picks;
}

}  // namespace statesum::chain
