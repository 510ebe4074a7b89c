#include "lattice/terms/tables.h"

#include <algorithm>

#include "base/collections.h"

namespace statesum::lattice {
namespace {

// Integers come first and ascend, which keeps a shifted domain in step with its source.
constexpr auto kRank = [](Value value) {
  return std::pair(!value.is_small(), static_cast<int64_t>(value.bits()));
};

// `stride` is the distance between two entries that differ by one in that input.
bool depends_on(const Column& entries, size_t stride, uint32_t size) {
  for (size_t block = 0; block < entries.size(); block += stride * size) {
    const auto first = entries.begin() + static_cast<ptrdiff_t>(block);
    if (!std::equal(first, first + static_cast<ptrdiff_t>(stride * (size - 1)),
                    first + static_cast<ptrdiff_t>(stride)))
      return true;
  }
  return false;
}

Column without_input(const Column& entries, size_t stride, uint32_t size) {
  Column rest;
  for (size_t block = 0; block < entries.size(); block += stride * size)
    std::ranges::copy(std::span(entries).subspan(block, stride), std::back_inserter(rest));
  return rest;
}

}  // namespace

Value make_domain(Store& store, Values values) {
  const auto is_boolean = [](Value value) { return value.is(Type::boolean); };
  if (std::ranges::all_of(values, is_boolean)) values = {Value::boolean(false), Value::boolean(true)};
  std::ranges::sort(values, {}, kRank);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return store.constant(Type::tuple, values);
}

std::optional<uint32_t> find_in(const Store& store, Value domain, Value value) {
  const Values& values = store.items(domain);
  const auto place = std::ranges::lower_bound(values, kRank(value), {}, kRank);
  return place != values.end() && *place == value ? std::optional(place - values.begin()) : std::nullopt;
}

double Wiring::combinations() const {
  double count = 1;
  for (const uint32_t size : sizes) count *= size;
  return count;
}

void Wiring::describe(std::vector<uint64_t>& words) const {
  words.insert(words.end(), {sizes.size(), steps.size()});
  words.insert(words.end(), sizes.begin(), sizes.end());
  for (const Step& step : steps) {
    words.push_back(uint64_t{step.table} << 32 | step.slots.size());
    words.insert(words.end(), step.slots.begin(), step.slots.end());
  }
}

TableId Tables::intern(Table table) {
  const uint64_t domain = table.domain.bits();
  table.entries.insert(table.entries.end(),
                       {static_cast<uint32_t>(domain), static_cast<uint32_t>(domain >> 32)});
  const TableId id = ids_.intern(bytes_of(table.entries));
  table.entries.resize(table.entries.size() - 2);
  if (id == tables_.size()) tables_.push_back(std::move(table));
  return id;
}

Table Tables::of_results(const Values& results) const {
  Values distinct;
  std::ranges::unique_copy(results, std::back_inserter(distinct));
  const Value domain = make_domain(store_, std::move(distinct));
  return {domain, mapped(results, [&](Value result) { return *find_in(store_, domain, result); })};
}

Reduced Tables::reduced(Table table, std::vector<uint32_t> sizes) {
  std::vector<uint32_t> inputs;
  size_t stride = 1;
  for (uint32_t input = sizes.size(); input-- > 0;) {
    if (depends_on(table.entries, stride, sizes[input])) {
      inputs.insert(inputs.begin(), input);
      stride *= sizes[input];
    } else {
      table.entries = without_input(table.entries, stride, sizes[input]);
    }
  }
  return {intern(std::move(table)), std::move(inputs)};
}

std::vector<Column> Tables::run(const Wiring& wiring) const {
  const auto rows = static_cast<size_t>(wiring.combinations());
  store_.budget().reserve(4.0 * rows * (wiring.sizes.size() + wiring.steps.size()), "a table of values");
  std::vector<uint32_t> sizes = wiring.sizes;
  std::vector<Column> columns;

  size_t stride = rows;
  for (const uint32_t size : sizes) {
    stride /= size;
    Column& column = columns.emplace_back();
    column.reserve(rows);
    for (uint32_t index = 0; column.size() < rows; index = index + 1 == size ? 0 : index + 1)
      column.insert(column.end(), stride, index);
  }

  for (const Wiring::Step& step : wiring.steps) {
    store_.budget().poll();
    Column column(rows);
    for (const uint32_t slot : step.slots) {
      for (size_t row = 0; row < rows; ++row) column[row] = column[row] * sizes[slot] + columns[slot][row];
    }
    const Table& table = tables_[step.table];
    for (uint32_t& entry : column) entry = table.entries[entry];
    columns.push_back(std::move(column));
    sizes.push_back(size_of(table.domain));
  }
  return columns;
}

TableId Tables::composed(const Wiring& wiring) {
  std::vector<uint64_t> words;
  wiring.describe(words);
  if (const std::optional<uint32_t> known = wirings_.find(bytes_of(words))) return compositions_[*known];

  const TableId table = intern({tables_[wiring.steps.back().table].domain, std::move(run(wiring).back())});
  wirings_.intern(bytes_of(words));
  return compositions_.emplace_back(table);
}

}  // namespace statesum::lattice
