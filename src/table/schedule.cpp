#include "table/schedule.h"

#include <map>
#include <set>

#include "base/collections.h"
#include "engine/components.h"

namespace statesum::table {
namespace {

constexpr Affine kIdentity = {1, 0};

// Each stride of the windows into a row costs another copy of it.
constexpr size_t kMostStrides = 8;

int64_t most_advance(const Move& move) {
  return (move.last - kIdentity).image(move.sources).high;
}

// A row is turned round by x -> ~x, which keeps the alignment of its bits.
Extent turned(Extent extent) {
  return {~extent.high, ~extent.low};
}

Affine of_turned_source(Affine form) {
  return {-form.slope, form.offset - form.slope};
}

Affine of_turned_target(Affine form) {
  return {-form.slope, ~form.offset};
}

// The sources with a target in the extent, or around it.
Extent sources_into(const Move& move, Extent extent) {
  if (extent.is_empty()) return {};
  return move.sources & (move.last - Affine{0, extent.low}).where_not_negative() &
         (Affine{0, extent.high} - move.first).where_not_negative();
}

class Scheduler {
 public:
  Scheduler(Plan plan, Budget& budget) : schedule_{std::move(plan)}, plan_(schedule_.plan), budget_(budget) {}

  std::optional<Schedule> run() {
    find_blocks();
    if (!turn_falling_blocks()) return std::nullopt;
    split_off_loops();
    if (!order_rows()) return std::nullopt;
    group_moves();
    if (may_be_trapped()) return std::nullopt;
    prune();
    if (has_many_strides()) return std::nullopt;
    group_moves();
    measure();
    return std::move(schedule_);
  }

 private:
  // Of the moves that pass the test.
  template <class Test>
  Graph graph_of(Test keeps) const {
    std::vector<std::pair<RowId, RowId>> edges;
    for (const Move& move : plan_.moves) {
      if (move.from != move.to && keeps(move)) edges.emplace_back(move.from, move.to);
    }
    std::ranges::sort(edges);

    Graph graph;
    auto edge = edges.begin();
    for (RowId row = 0; row < plan_.rows.size(); ++row) {
      for (; edge != edges.end() && edge->first == row; ++edge) graph.add_edge(edge->second, 0);
      graph.finish_node();
    }
    return graph;
  }

  // Blocks go by their depth, so that the rows in use at one time are those of about one layer.
  void find_blocks() {
    const Graph graph = graph_of([](const Move&) { return true; });
    const Components components(graph, budget_);
    std::vector<uint32_t> depths(components.size());
    for (uint32_t component = 0; component < components.size(); ++component) {
      for (const RowId row : components.nodes(component)) {
        for (const Edge& edge : graph.edges_from(row)) {
          uint32_t& depth = depths[components.of(edge.target)];
          if (components.of(edge.target) != component) depth = std::max(depth, depths[component] + 1);
        }
      }
    }

    std::vector<uint32_t> by_depth = all_indexes<uint32_t>(components.size());
    std::ranges::stable_sort(by_depth, {}, [&](uint32_t component) { return depths[component]; });
    schedule_.block_of.resize(plan_.rows.size());
    for (uint32_t block = 0; block < by_depth.size(); ++block) {
      for (const RowId row : components.nodes(by_depth[block])) schedule_.block_of[row] = block;
      schedule_.block_ends.push_back((block == 0 ? 0 : schedule_.block_ends.back()) +
                                     components.nodes(by_depth[block]).size());
    }
  }

  bool turn_falling_blocks() {
    std::vector<bool> rises(schedule_.block_ends.size());
    std::vector<bool> falls(rises.size());
    for (const Move& move : plan_.moves) {
      if (!schedule_.is_inner(move)) continue;
      const uint32_t block = schedule_.block_of[move.from];
      if (most_advance(move) > 0) rises[block] = true;
      if (least_advance(move) < 0) falls[block] = true;
      if (rises[block] && falls[block]) return false;
    }

    const auto is_turned = [&](RowId row) -> bool { return falls[schedule_.block_of[row]]; };
    for (RowId row = 0; row < plan_.rows.size(); ++row) {
      if (is_turned(row)) plan_.rows[row] = turned(plan_.rows[row]);
    }
    for (Move& move : plan_.moves) {
      if (is_turned(move.from)) turn_sources(move);
      if (is_turned(move.to))
        std::tie(move.first, move.last) =
            std::pair(of_turned_target(move.last), of_turned_target(move.first));
    }
    return true;
  }

  void turn_sources(Move& move) {
    move.sources = turned(move.sources);
    move.first = of_turned_source(move.first);
    move.last = of_turned_source(move.last);
    if (move.scale == Move::kUnscaled) return;

    const auto [entry, is_new] = turned_scales_.try_emplace(move.scale, plan_.scales.size());
    if (is_new) {
      Scale scale = plan_.scales[move.scale];
      for (Affine& factor : scale.factors) factor = of_turned_source(factor);
      scale.divisor = of_turned_source(scale.divisor);
      scale.guard.flip = ~scale.guard.flip;
      plan_.scales.push_back(std::move(scale));
    }
    move.scale = entry->second;
  }

  // The sources that lead to themselves get a move of their own for that. They are all, or the one at an end.
  void split_off_loops() {
    for (size_t index = 0, count = plan_.moves.size(); index < count; ++index) {
      const Move move = plan_.moves[index];
      if (move.from != move.to || least_advance(move) > 0 || is_loop(move)) continue;

      const Extent level = move.sources & (kIdentity - move.first).where_not_negative();
      const auto add = [&](Extent sources, Affine first, Affine last) {
        if (!sources.is_empty())
          plan_.moves.push_back(
              {move.from, move.to, move.weight, move.scale, sources, first, last, move.stride});
      };
      const Affine second = move.first + Affine{0, move.stride};
      add(level & (move.last - second).where_not_negative(), second, move.last);
      add(move.sources & (move.first - Affine{1, 1}).where_not_negative(), move.first, move.last);
      plan_.moves[index] = {move.from, move.to, move.weight, move.scale, level, kIdentity, kIdentity};
    }
  }

  bool order_rows() {
    const Graph level =
        graph_of([&](const Move& move) { return schedule_.is_inner(move) && least_advance(move) == 0; });
    const Components components(level, budget_);
    schedule_.order = all_indexes<RowId>(plan_.rows.size());
    std::ranges::sort(schedule_.order, {},
                      [&](RowId row) { return std::pair(schedule_.block_of[row], components.of(row)); });
    return !components.has_long_cycles();
  }

  void group_moves() {
    std::vector<uint32_t> places(plan_.rows.size());
    for (uint32_t place = 0; place < places.size(); ++place) places[schedule_.order[place]] = place;
    const std::vector<uint32_t> starts = sort_moves(plan_.moves, 2 * places.size(), [&](const Move& move) {
      return 2 * size_t{places[move.from]} + (schedule_.is_inner(move) ? 0 : 1);
    });
    schedule_.move_starts.clear();
    for (size_t index = 0; index < starts.size(); index += 2) schedule_.move_starts.push_back(starts[index]);
  }

  // Whether some point may lead to itself with a weight of 1 or more.
  bool may_be_trapped() const {
    for (size_t place = 0; place < schedule_.order.size(); ++place) {
      const std::span<const Move> moves = schedule_.moves_at(place);
      if (std::ranges::none_of(moves, is_loop)) continue;
      if (plan_.rows_of_chances == 0 ||
          (schedule_.order[place] < plan_.rows_of_chances && !always_leaves(moves)))
        return true;
    }
    return false;
  }

  // Whether each point of a row that leads to itself has another move too.
  bool always_leaves(std::span<const Move> moves) const {
    const Extent extent = plan_.rows[moves[0].from];
    budget_.reserve(static_cast<double>(extent.size()), "a row of the table");
    std::vector<uint8_t> stays(extent.size());
    for (const bool loops : {true, false}) {
      for (const Move& move : moves) {
        if (is_loop(move) != loops) continue;
        budget_.poll();
        const Guard guard = move.scale == Move::kUnscaled ? Guard() : plan_.scales[move.scale].guard;
        for (int64_t point = move.sources.low; point <= move.sources.high; ++point) {
          if (guard.admits(point)) stays[point - extent.low] = loops ? 1 : 0;
        }
      }
    }
    return std::ranges::count(stays, 1) == 0;
  }

  // Within a block, all that lies below a needed point may lead to it.
  std::vector<Extent> find_needed() const {
    std::vector<Extent> needed(plan_.rows.size());
    for (const RowId row : plan_.outputs) needed[row] = plan_.rows[row];

    for (size_t block = schedule_.block_ends.size(); block-- > 0;) {
      budget_.poll();
      const auto places =
          std::views::iota(block == 0 ? 0U : schedule_.block_ends[block - 1], schedule_.block_ends[block]);
      Extent of_block;
      bool has_inner_moves = false;
      for (const uint32_t place : places) {
        for (const Move& move : schedule_.moves_at(place)) {
          has_inner_moves |= schedule_.is_inner(move);
          if (!schedule_.is_inner(move))
            needed[move.from] = needed[move.from] | sources_into(move, needed[move.to]);
        }
        of_block = of_block | needed[schedule_.order[place]];
      }
      if (!has_inner_moves || of_block.is_empty()) continue;
      for (const uint32_t place : places)
        needed[schedule_.order[place]] = plan_.rows[schedule_.order[place]] & Extent{~kFar, of_block.high};
    }
    return needed;
  }

  // A window that begins below what is needed still has to be stored from there.
  void prune() {
    const std::vector<Extent> needed = find_needed();
    plan_.rows = needed;
    for (Move& move : plan_.moves) {
      const Extent wanted = needed[move.to];
      move.sources = sources_into(move, wanted) & needed[move.from];
      if (move.sources.is_empty() || !move.is_window()) continue;

      if (move.first.slope == 0 && move.first.offset < wanted.low)
        move.first.offset += (wanted.low - move.first.offset) / move.stride * move.stride;
      plan_.rows[move.to].low = std::min(plan_.rows[move.to].low, move.targets().low);
    }
    std::erase_if(plan_.moves, [](const Move& move) { return move.sources.is_empty(); });
  }

  bool has_many_strides() const {
    std::map<RowId, std::set<int64_t>> strides;
    return std::ranges::any_of(plan_.moves, [&](const Move& move) {
      return move.is_window() && strides[move.to].insert(move.stride).second &&
             strides[move.to].size() > kMostStrides;
    });
  }

  void measure() {
    std::vector<bool> is_stored(plan_.rows.size());
    double stored = 0;
    const auto size_of = [&](RowId row) { return static_cast<double>(plan_.rows[row].size()); };
    uint32_t start = 0;
    for (const uint32_t end : schedule_.block_ends) {
      Extent hull;
      for (uint32_t place = start; place < end; ++place) {
        hull = hull | plan_.rows[schedule_.order[place]];
        schedule_.cells += size_of(schedule_.order[place]);
        for (const Move& move : schedule_.moves_at(place)) {
          schedule_.work += static_cast<double>(move.sources.size());
          stored += is_stored[move.to] ? 0 : size_of(move.to);
          is_stored[move.to] = true;
        }
      }
      if (end - start > 1) schedule_.work += static_cast<double>(hull.size()) * (end - start);
      schedule_.most_cells = std::max(schedule_.most_cells, stored);
      for (; start < end; ++start) {
        if (is_stored[schedule_.order[start]] && !schedule_.moves_at(start).empty())
          stored -= size_of(schedule_.order[start]);
      }
    }
  }

  Schedule schedule_;
  Plan& plan_;
  Budget& budget_;
  std::map<uint32_t, uint32_t> turned_scales_;
};

}  // namespace

int64_t least_advance(const Move& move) {
  return (move.first - kIdentity).image(move.sources).low;
}

std::optional<Schedule> make_schedule(Plan plan, Budget& budget) {
  return Scheduler(std::move(plan), budget).run();
}

}  // namespace statesum::table
