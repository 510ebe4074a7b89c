#include "lattice/method.h"

#include <cmath>

#include "lattice/planning/orientation.h"
#include "lattice/sweeping.h"

namespace statesum::lattice {
namespace {

// A frontier with fewer bits than this is swept sooner than the model is traced again.
constexpr double kBitsWorthTurning = 14;

// No frontier of more cells than this is worth a try.
constexpr int64_t kWidestTurned = 200;

// Up to here, tracing a lattice whole may cost less than proving that its side is a length.
constexpr uint64_t kLongestQuick = 1000;
constexpr uint64_t kMostQuickEdges = 2'000'000;

std::unique_ptr<Sweeping> attempt(Instance& instance, const Query* query, Approach approach) {
  auto sweeping = std::make_unique<Sweeping>(instance, query);
  sweeping->prepare(approach);
  return sweeping;
}

bool is_better_turned(const Sweeping& usual, const Sweeping& turned, Budget& budget) {
  constexpr double kBitsWorthMeasuring = 20;
  constexpr uint64_t kMostStatesMeasured = 500'000;
  if (turned.declined() || usual.declined()) return !turned.declined();

  const double bits = frontier_bits(turned.problem());
  return bits < frontier_bits(usual.problem()) &&
         (bits <= kBitsWorthMeasuring || !sweep::levels_off(usual.problem(), kMostStatesMeasured, budget));
}

bool is_worth_turning(const Sweeping& sweeping) {
  const Board& board = sweeping.board();
  if (board.geometry.area() == 0 || board.extra_lines > 0 || board.lines() > kWidestTurned) return false;
  if (sweeping.declined()) return true;
  return frontier_bits(sweeping.problem()) > kBitsWorthTurning && looks_narrower_turned(sweeping.problem());
}

// A tiny lattice is left to the machine. Any other is swept the other way, if that costs little more.
std::unique_ptr<Sweeping> second_opinion(Instance& instance, const Query* query,
                                         std::unique_ptr<Sweeping> usual) {
  constexpr double kBitsToList = 12;
  constexpr double kBitsMore = 2;

  const Board& board = usual->board();
  double bits = 0;
  for (const uint32_t choices : usual->problem().choices) bits += std::log2(choices);
  if (bits <= kBitsToList && board.extra_lines == 0)
    throw Declined{"every cell is drawn, for a second opinion"};
  if (board.extra_lines > 0 || board.lines() > kWidestTurned) return usual;

  std::unique_ptr<Sweeping> turned = attempt(instance, query, {.by_columns = !board.by_columns});
  if (turned->declined()) return usual;

  // The bits do not see connections, so the width has to stay near too.
  const double allowed = std::max(frontier_bits(usual->problem()) + kBitsMore, kBitsWorthTurning);
  const bool is_near = usual->problem().connections.empty() || board.lines() <= board.width() + 1;
  return is_near && frontier_bits(turned->problem()) <= allowed ? std::move(turned) : std::move(usual);
}

// Null if it is to be quick and is not.
std::unique_ptr<Sweeping> first_attempt(Instance& instance, const Query* query, bool only_if_quick) {
  const bool needs_every_cell = query != nullptr && (query->wants_cells || query->wants_samples);
  const bool may_shorten = !needs_every_cell && instance.program().shortcuts().has(Shortcut::lengths);
  const uint64_t most_edges = only_if_quick ? kMostQuickEdges : UINT64_MAX;
  try {
    std::unique_ptr<Sweeping> first =
        attempt(instance, query, {.may_shorten = may_shorten, .most_edges = most_edges});
    const Board& board = first->board();
    if (!first->declined() || board.extra_lines == 0) return first;
    if (only_if_quick && board.lines() + board.extra_lines >= kLongestQuick) return nullptr;
    return attempt(instance, query, {.most_edges = most_edges});
  } catch (const Diagrams::TooManyEdges&) {
    return nullptr;
  }
}

}  // namespace

bool may_apply(Instance& instance, const Query* query) {
  if (query != nullptr && (query->goal != Query::Goal::none || query->sweep == Query::Sweep::none))
    return false;
  const Program& program = instance.program();
  if (!program.shortcuts().has(Shortcut::tracing)) return false;
  return program.uses("statesum.grid") || program.uses("statesum.tiling") || program.uses("statesum.edges");
}

std::unique_ptr<Method> make_method(Instance& instance, const Query* query, bool only_if_quick) {
  instance.start();
  instance.store().freeze();

  std::unique_ptr<Sweeping> best = first_attempt(instance, query, only_if_quick);
  if (!best) return nullptr;

  if (is_worth_turning(*best)) {
    std::unique_ptr<Sweeping> turned = attempt(instance, query, {.is_turned = true});
    if (is_better_turned(*best, *turned, instance.store().budget())) best = std::move(turned);
  }
  if (best->declined()) throw Declined(*best->declined());
  return query != nullptr && query->takes_other_route ? second_opinion(instance, query, std::move(best))
                                                      : std::move(best);
}

}  // namespace statesum::lattice
