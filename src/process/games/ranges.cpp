#include "process/games/ranges.h"

#include <algorithm>
#include <unordered_map>

#include "base/collections.h"
#include "process/games/freezer.h"
#include "program/containers/mappings.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

using Rows = std::vector<PickTable::Row>;

// A column whose cells are places among its values, which ascend.
struct Ranked {
  PickTable::Column heading;
  std::vector<uint32_t> ranks;
};

Ranked ranked(Store& store, const Column& column) {
  Values values = column.cells;
  std::ranges::sort(values, {}, &Value::bits);
  values.erase(std::ranges::unique(values).begin(), values.end());
  std::ranges::stable_sort(values, [&](Value a, Value b) { return ascending_order(store, a, b) < 0; });

  const auto is_number = [](Value value) { return value.is_number() && !value.is(Type::boolean); };
  Ranked result = {
      {.name = column.name,
       .path = column.path,
       .function = column.function,
       .is_number = column.kind != Column::Kind::memory && std::ranges::all_of(values, is_number),
       .is_unordered = column.is_unordered}};
  std::vector<std::string>& texts = result.heading.values;
  std::unordered_map<uint64_t, uint32_t> ranks;
  for (const Value value : values) {
    ranks[value.bits()] = texts.size();
    const bool is_beyond = column.has_counter && value.is(Type::infinity);
    if (is_beyond || value == Freezer::kBlank || !value.is_bound()) result.heading.others = texts.size();
    texts.push_back(result.heading.others == texts.size()   ? "other"
                    : column.kind == Column::Kind::iterator ? fmt::format("state {}", texts.size())
                                                            : written(store, value));
  }
  if (result.heading.is_number && result.heading.others && texts.size() > 1)
    texts[*result.heading.others] =
        *result.heading.others == 0 ? "< " + texts[1] : "> " + texts[texts.size() - 2];
  result.ranks = mapped(column.cells, [&](Value cell) { return ranks[cell.bits()]; });
  return result;
}

// A range reaches up to the next one, and the outer ones to the ends, since no state lies between.
class Merger {
 public:
  Merger(std::vector<const Ranked*> columns, std::span<const uint32_t> picks, Budget& budget)
      : columns_(std::move(columns)), picks_(picks), budget_(budget) {}

  Rows run() const {
    std::vector<uint32_t> rows = all_indexes<uint32_t>(picks_.size());
    return merge(rows, 0);
  }

 private:
  // The rows agree in the columns before `level`. The result has ranges for the others, the last one first.
  Rows merge(std::span<uint32_t> rows, size_t level) const {
    if (level == columns_.size()) return {{{}, picks_[rows[0]]}};
    budget_.poll();
    const Ranked& column = *columns_[level];
    const auto rank_of = [&](uint32_t row) { return column.ranks[row]; };
    std::ranges::sort(rows, {}, rank_of);

    std::vector<std::pair<uint32_t, Rows>> groups;
    while (!rows.empty()) {
      const uint32_t rank = rank_of(rows[0]);
      const size_t count = std::ranges::upper_bound(rows, rank, {}, rank_of) - rows.begin();
      Rows inner = merge(rows.first(count), level + 1);
      if (!column.heading.is_number || groups.empty() || groups.back().second != inner)
        groups.emplace_back(rank, std::move(inner));
      rows = rows.subspan(count);
    }
    return with_ranges(groups, column.heading);
  }

  static Rows with_ranges(std::vector<std::pair<uint32_t, Rows>>& groups, const PickTable::Column& heading) {
    const bool are_alike =
        std::ranges::all_of(groups, [&](const auto& group) { return group.second == groups[0].second; });
    const bool is_open = heading.is_number || (are_alike && groups.size() > 1);
    if (are_alike) groups.resize(1);

    Rows rows;
    for (size_t place = 0; place < groups.size(); ++place) {
      const uint32_t first = is_open && place == 0 ? 0 : groups[place].first;
      const uint32_t last =
          !is_open ? first
                   : (place + 1 < groups.size() ? groups[place + 1].first : heading.values.size()) - 1;
      for (PickTable::Row& row : groups[place].second)
        rows.emplace_back(std::move(row)).ranges.emplace_back(first, last);
    }
    return rows;
  }

  std::vector<const Ranked*> columns_;
  std::span<const uint32_t> picks_;
  Budget& budget_;
};

}  // namespace

std::string written(const Store& store, Value cell) {
  if (cell.is(Type::module) && store.items(cell)[0].is_small())
    return fmt::format("options[{}]", store.items(cell)[0].as_small());
  try {
    return to_repr(store, cell);
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) throw;
    return brief(store, cell);  // it holds a module
  }
}

// The numbers come last, and whichever of them gives the fewest rows comes last of all.
void tabulate(Store& store, const std::vector<Column>& columns, std::span<const uint32_t> picks,
              PickTable& table) {
  const std::vector<Ranked> all =
      mapped(columns, [&](const Column& column) { return ranked(store, column); });
  std::vector<const Ranked*> order = mapped(all, [](const Ranked& column) { return &column; });
  std::ranges::stable_partition(order, [](const Ranked* column) { return !column->heading.is_number; });

  std::vector<const Ranked*> best = order;
  table.rows = Merger(order, picks, store.budget()).run();
  for (size_t place = 0; place + 1 < order.size(); ++place) {
    if (!order[place]->heading.is_number) continue;
    std::vector<const Ranked*> other = order;
    std::rotate(&other[place], &other[place + 1], other.data() + other.size());
    Rows rows = Merger(other, picks, store.budget()).run();
    if (rows.size() >= table.rows.size()) continue;
    table.rows = std::move(rows);
    best = std::move(other);
  }

  for (PickTable::Row& row : table.rows) std::ranges::reverse(row.ranges);
  table.columns = mapped(best, &Ranked::heading);
}

}  // namespace statesum
