#include "chain/decisions/decisions.h"

#include <set>

#include "chain/chains.h"

namespace statesum {
namespace {

using Endless = DecisionProblem::Endless;

// Each edge has a label of its own.
struct Board {
  Graph graph;
  std::vector<Owner> owners;
  std::vector<Quantity> weights;
  std::vector<Quantity> rewards;
  std::vector<EndValue> ends;

  struct Move {
    NodeId target;
    Rational weight = 1;
    Rational reward = 0;
  };

  bool decides(NodeId node) const { return owners[node] != Owner::chance; }

  void add_node(bool is_decision, const std::vector<Move>& moves) {
    for (const Move& move : moves) {
      graph.add_edge(move.target, weights.size());
      weights.emplace_back(move.weight);
      rewards.emplace_back(move.reward);
    }
    graph.finish_node();
    owners.push_back(is_decision ? Owner::player : Owner::chance);
  }

  Strategy solve(bool maximize, Endless endless, const Arithmetic& arithmetic = {}) const {
    Budget budget;
    return best_strategy({graph, owners, weights, rewards, ends, 0, maximize, endless, true}, arithmetic,
                         budget);
  }
};

// The score of one policy from node 0, by the dense solver. Nothing if it does not compete.
std::optional<Quantity> score_of(const Board& board, const std::vector<uint32_t>& picks, Endless endless) {
  const NodeId size = board.graph.size();
  Matrix step(size, std::vector<Rational>(size));
  std::vector<Rational> reward(size);
  Graph taken;
  for (NodeId node = 0; node < size; ++node) {
    const std::span<const Edge> edges = board.graph.edges_from(node);
    for (const Edge& edge : board.decides(node) ? edges.subspan(picks[node] % edges.size(), 1) : edges) {
      step[node][edge.target] += board.weights[edge.label].exact();
      reward[node] += (board.weights[edge.label] * board.rewards[edge.label]).exact();
      taken.add_edge(edge.target, 0);
    }
    taken.finish_node();
  }
  for (const EndValue& end : board.ends) reward[end.node] = end.value.exact();

  // The reward from a node until the run is at one of the `stops`.
  const auto collected = [&](NodeId from, const std::vector<bool>& stops) {
    Matrix cut = step;
    for (std::vector<Rational>& row : cut) {
      for (NodeId node = 0; node < size; ++node) row[node] *= stops[node] ? 0 : 1;
    }
    const std::vector<Rational> visits = dense_star(cut).value()[from];
    Rational sum;
    for (NodeId node = 0; node < size; ++node) sum += visits[node] * reward[node];
    return sum;
  };

  std::vector<std::vector<bool>> reaches(size);
  for (NodeId node = 0; node < size; ++node) reaches[node] = reachable_from(taken, std::vector{node});
  std::vector<bool> trapped(size);
  for (NodeId node = 0; node < size; ++node) {
    trapped[node] = !taken.edges_from(node).empty();
    for (NodeId other = 0; other < size; ++other)
      trapped[node] = trapped[node] && (!reaches[node][other] || reaches[other][node]);
  }

  std::set<int> drifts;
  for (NodeId node = 0; node < size && endless == Endless::follows_rewards; ++node) {
    if (!trapped[node] || !reaches[0][node]) continue;
    std::vector<bool> stops = reaches[node];
    stops.flip();
    stops[node] = true;
    drifts.insert(sgn(collected(node, stops)));
  }
  if (drifts.empty()) return collected(0, trapped);
  return drifts.size() == 1 && *drifts.begin() != 0 ? std::optional(Quantity::infinity(*drifts.begin()))
                                                    : std::nullopt;
}

// Calls `visit` with each way to fill in that owner's picks.
void for_each_policy(const Board& board, Owner owner, std::vector<uint32_t> picks, const auto& visit) {
  for (NodeId node = 0; node < picks.size(); ++node)
    picks[node] = board.owners[node] == owner ? 0 : picks[node];
  for (NodeId moved = 0; moved < picks.size();) {
    visit(picks);
    for (moved = 0; moved < picks.size(); ++moved) {
      if (board.owners[moved] != owner) continue;
      if (++picks[moved] < board.graph.edges_from(moved).size()) break;
      picks[moved] = 0;
    }
  }
}

void keep_best(std::optional<Quantity>& best, const std::optional<Quantity>& score, int sign) {
  const auto rank = [&](const Quantity& each) {
    return each.is_infinite() ? std::pair(*each.sign() * sign, Rational())
                              : std::pair(0, Rational(each.exact() * sign));
  };
  if (score && (!best || rank(*score) > rank(*best))) best = score;
}

// The other side keeps its picks.
std::optional<Quantity> best_reply(const Board& board, Owner owner, const std::vector<uint32_t>& picks,
                                   int sign, Endless endless) {
  std::optional<Quantity> best;
  for_each_policy(board, owner, picks,
                  [&](const auto& each) { keep_best(best, score_of(board, each, endless), sign); });
  return best;
}

// To stall wherever the other side may come is no threat that a mean allows.
bool leaves_a_way_out(const Board& board, Owner owner, const std::vector<uint32_t>& picks) {
  const auto can_end = [&](const Graph& graph) {
    return reachable_from(graph.reversed(), std::vector{graph.size() - 2, graph.size() - 1});
  };
  return can_end(board.graph) == can_end(board.graph.subgraph([&](NodeId from, NodeId to) {
           return board.owners[from] != owner || board.graph.edges_from(from)[picks[from]].target == to;
         }));
}

// The owner shows its picks first.
std::optional<Quantity> best_of_all_policies(const Board& board, int sign, Endless endless,
                                             Owner owner = Owner::player) {
  std::optional<Quantity> best;
  for_each_policy(board, owner, std::vector<uint32_t>(board.graph.size()), [&](const auto& each) {
    const bool is_duel = std::ranges::count(board.owners, other_side(owner)) > 0;
    if (endless == Endless::scores_zero || !is_duel || leaves_a_way_out(board, owner, each))
      keep_best(best, best_reply(board, other_side(owner), each, -sign, endless), sign);
  });
  return best;
}

Board random_board(std::mt19937& random, NodeId size, Endless endless, int lowest_reward, int rewards) {
  const bool wild = random() % 4 == 0 && size < 10;
  Board board;
  for (NodeId node = 0; node < size; ++node) {
    const bool decides = random() % 2 == 0;
    std::vector<Board::Move> moves;
    for (const Rational& chance : random_chances(random, 1 + random() % 3, wild)) {
      const bool rewarded = endless == Endless::follows_rewards && random() % 3 == 0;
      const auto target = static_cast<NodeId>(random() % 5 == 0 ? size + random() % 2 : random() % size);
      moves.push_back({target, decides ? 1 : chance,
                       rewarded ? lowest_reward + static_cast<int>(random() % rewards) : 0});
    }
    board.add_node(decides, moves);
  }
  board.add_node(false, {});
  board.add_node(false, {});
  board.ends = {{size, 1}};
  return board;
}

// The slack allows for values that cancel to 0.
bool encloses(const Quantity& result, const Quantity& truth) {
  if (truth.is_infinite() || result.is_infinite()) return result == truth;
  const Rational low = to_rational(result.bounds().low_dyadic());
  const Rational high = to_rational(result.bounds().high_dyadic());
  return low <= truth.exact() && truth.exact() <= high &&
         (high - low) * 1'000'000'000 <= abs(truth.exact()) + 1;
}

TEST(Decisions, RandomBoardsAgreeWithTryingEveryPolicy) {
  std::mt19937 random(1);
  std::set<std::string> seen;
  for (int round = 0; round < 1200; ++round) {
    SCOPED_TRACE(round);
    const Endless endless = round % 3 == 0 ? Endless::scores_zero : Endless::follows_rewards;
    const bool maximize = random() % 2 == 0;
    const Board board = random_board(random, 1 + random() % 6, endless, -2, 5);

    const std::optional<Quantity> truth = best_of_all_policies(board, maximize ? 1 : -1, endless);
    const Strategy exact = board.solve(maximize, endless);
    ASSERT_EQ(exact.value, truth);
    seen.insert(!truth                             ? "none"
                : !truth->is_infinite()            ? "finite"
                : (truth->sign() == 1) == maximize ? "won"
                                                   : "lost");
    if (!truth) continue;

    ASSERT_TRUE(encloses(*board.solve(maximize, endless, Arithmetic::bounded(400)).value, *truth));
    if (!truth->is_infinite()) {
      ASSERT_EQ(score_of(board, exact.picks, endless), truth);
    }
  }
  EXPECT_EQ(seen.size(), 4);
}

TEST(Decisions, MachineBoundsHoldTheExactValueOfLargerBoards) {
  std::mt19937 random(2);
  for (int round = 0; round < 150; ++round) {
    const Endless endless = round % 2 == 0 ? Endless::scores_zero : Endless::follows_rewards;
    const bool maximize = round % 4 == 0;
    const Board board = random_board(random, 10 + random() % 150, endless, 1, 2);
    const std::optional<Quantity> truth = board.solve(maximize, endless).value;
    const std::optional<Quantity> bounds = board.solve(maximize, endless, Arithmetic::bounded()).value;
    ASSERT_EQ(truth.has_value(), bounds.has_value()) << round;
    ASSERT_TRUE(!truth || encloses(*bounds, *truth)) << round;
  }
}

Board random_duel(std::mt19937& random, NodeId size, Endless endless, int lowest_reward, int rewards) {
  Board board = random_board(random, size, endless, lowest_reward, rewards);
  for (Owner& owner : board.owners) owner = random() % 2 == 0 ? owner : other_side(owner);
  return board;
}

TEST(Decisions, TwoPlayersWhoCanStallAgreeWithTryingEveryPairOfPolicies) {
  std::mt19937 random(3);
  for (int round = 0; round < 500; ++round) {
    SCOPED_TRACE(round);
    const int sign = random() % 2 == 0 ? 1 : -1;
    const Board board = random_duel(random, 3 + random() % 5, Endless::scores_zero, 0, 1);
    const std::optional<Quantity> truth = best_of_all_policies(board, sign, Endless::scores_zero);
    const Strategy exact = board.solve(sign > 0, Endless::scores_zero);
    ASSERT_EQ(exact.value, truth);
    ASSERT_EQ(best_reply(board, Owner::opponent, exact.picks, -sign, Endless::scores_zero), truth);
    ASSERT_EQ(best_reply(board, Owner::player, exact.picks, sign, Endless::scores_zero), truth);
    ASSERT_TRUE(encloses(*board.solve(sign > 0, Endless::scores_zero, Arithmetic::bounded()).value, *truth));
  }
}

// Whichever side must reply, and so see to it that the run ends, it comes to the same.
TEST(Decisions, AMeanOfTwoPlayersHoldsWhoeverGivesIn) {
  std::mt19937 random(4);
  int answered = 0;
  for (int round = 0; round < 900; ++round) {
    SCOPED_TRACE(round);
    const int sign = random() % 2 == 0 ? 1 : -1;
    const Board board = random_duel(random, 3 + random() % 4, Endless::follows_rewards, round % 3 - 2, 3);
    const Strategy best = board.solve(sign > 0, Endless::follows_rewards);
    const std::optional<Quantity>& value = best.value;
    const auto is_finite = [](const std::optional<Quantity>& each) { return each && !each->is_infinite(); };
    if (!value || !std::ranges::all_of(best.values, is_finite)) continue;
    ++answered;
    ASSERT_EQ(best_of_all_policies(board, sign, Endless::follows_rewards), value);
    ASSERT_EQ(best_of_all_policies(board, -sign, Endless::follows_rewards, Owner::opponent), value);
    ASSERT_TRUE(
        encloses(*board.solve(sign > 0, Endless::follows_rewards, Arithmetic::bounded(400)).value, *value));
  }
  EXPECT_GT(answered, 300);
}

TEST(Decisions, AWarOfAttritionHasNoMean) {
  Board board;
  board.add_node(true, {{1}, {2}});
  board.add_node(true, {{0}, {3}});
  board.add_node(false, {});
  board.add_node(false, {});
  board.owners[1] = Owner::opponent;
  board.ends = {{3, 1}};
  EXPECT_TRUE(board.solve(true, Endless::follows_rewards).is_deadlocked);
  EXPECT_TRUE(board.solve(true, Endless::follows_rewards, Arithmetic::bounded()).is_deadlocked);
  EXPECT_EQ(board.solve(true, Endless::scores_zero).value, Quantity(0));
}

TEST(Decisions, MachineBoundsHoldTheExactValueOfLargerDuels) {
  std::mt19937 random(5);
  for (int round = 0; round < 100; ++round) {
    const Board board = random_duel(random, 10 + random() % 100, Endless::scores_zero, 0, 1);
    ASSERT_TRUE(encloses(*board.solve(round % 2 == 0, Endless::scores_zero, Arithmetic::bounded()).value,
                         *board.solve(round % 2 == 0, Endless::scores_zero).value))
        << round;
  }
}

// Many stakes tie, and a stake of 0 stalls. Dubins and Savage's bold play is worth 64/589.
TEST(Decisions, BoldPlayInEveryArithmetic) {
  constexpr NodeId kGoal = 100;
  Board board;
  std::vector<std::vector<Board::Move>> bets;
  board.add_node(false, {{1 + 20}});
  for (NodeId coins = 0; coins <= kGoal; ++coins) {
    std::vector<Board::Move> stakes;
    for (NodeId stake = 0; coins % kGoal != 0 && stake <= std::min(coins, kGoal - coins); ++stake) {
      stakes.push_back({static_cast<NodeId>(kGoal + 2 + bets.size())});
      bets.push_back({{1 + coins + stake, ratio(2, 5)}, {1 + coins - stake, ratio(3, 5)}});
    }
    board.add_node(!stakes.empty(), stakes);
  }
  for (const std::vector<Board::Move>& bet : bets) board.add_node(false, bet);
  board.ends = {{1 + kGoal, 1}};

  for (const Arithmetic& arithmetic :
       {Arithmetic::exact(), Arithmetic::modular(1000), Arithmetic::bounded()}) {
    EXPECT_TRUE(
        agrees(*board.solve(true, Endless::scores_zero, arithmetic).value, ratio(64, 589), arithmetic));
    EXPECT_TRUE(agrees(*board.solve(false, Endless::scores_zero, arithmetic).value, 0, arithmetic));
  }

  for (Quantity& weight : board.weights) weight = weight.is_one() ? weight : weight.bounds();
  EXPECT_TRUE(
      agrees(*board.solve(true, Endless::scores_zero, Arithmetic::bounded()).value, ratio(64, 589), {}));
}

TEST(Decisions, ATinyChanceDoesNotUnderflow) {
  constexpr NodeId kSteps = 500;
  Board board;
  for (NodeId node = 0; node < kSteps; ++node)
    board.add_node(false, {{node + 1, ratio(1, 10)}, {kSteps + 1, ratio(9, 10)}});
  board.add_node(false, {});
  board.add_node(false, {});
  board.ends = {{kSteps, 1}};
  EXPECT_TRUE(agrees(*board.solve(true, Endless::scores_zero, Arithmetic::bounded()).value,
                     power(ratio(1, 10), kSteps), {}));
}

}  // namespace
}  // namespace statesum
