#include "process/games/columns.h"

#include <algorithm>
#include <unordered_map>

#include "base/collections.h"
#include "base/hash.h"
#include "process/games/freezer.h"
#include "program/values/printing.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

// A longer list is easier to read as a whole.
constexpr size_t kMostItemsSplit = 3;
constexpr size_t kMostEntriesSplit = 12;

// The texts of the items, where the call writes `sees=` as a tuple, and otherwise of the whole.
std::vector<std::string> names_in_sight(Span call) {
  const SourceFile text("", std::string(call.text()));
  try {
    const syntax::Node tree = syntax::parse_expression(text);
    for (const syntax::Node& argument : tree.children) {
      if (!argument.is(syntax::Kind::keyword, "sees")) continue;
      const auto text_of = [](const syntax::Node& node) { return std::string(node.span.text()); };
      return argument[0].is(syntax::Kind::tuple) ? mapped(argument[0].children, text_of)
                                                 : std::vector{text_of(argument[0])};
    }
  } catch (const Failure&) {
    return {};  // the call is that of a library function, which has called `decide`
  }
  return {};
}

// What follows a value's name for each of its parts, such as "[0]". Nothing if it is not to be split.
std::vector<std::string> suffixes_of(const Store& store, Value value, size_t most_items) {
  std::vector<std::string> suffixes;
  const size_t size = value.is_object() ? store.items(value).size() : 0;
  if (value.is(Type::dict) && size <= 2 * kMostEntriesSplit) {
    const bool is_instance = store.object(value).tag == Freezer::kInstance;
    for (size_t place = 0; place < size; place += 2) {
      const Value key = store.items(value)[place];
      suffixes.push_back(is_instance ? "." + to_str(store, key) : "[" + to_repr(store, key) + "]");
    }
  } else if ((value.is(Type::list) || value.is(Type::tuple)) && size <= most_items) {
    for (size_t place = 0; place < size; ++place) suffixes.push_back(fmt::format("[{}]", place));
  }
  return suffixes;
}

bool has_same_parts(const Store& store, Value left, Value right) {
  if (left.type() != right.type() || store.items(left).size() != store.items(right).size()) return false;
  for (size_t place = 0; left.is(Type::dict) && place < store.items(left).size(); place += 2) {
    if (store.items(left)[place] != store.items(right)[place]) return false;
  }
  return true;
}

// `names` are for the parts, if there are as many of them.
void add_split(Store& store, Column column, const std::vector<std::string>& names, std::vector<Column>& out) {
  const Value first = column.cells[0];
  const bool stays_whole = column.kind == Column::Kind::loop || column.kind == Column::Kind::iterator ||
                           (column.is_unordered && first.is(Type::list));
  const std::vector<std::string> suffixes =
      stays_whole ? std::vector<std::string>()
                  : suffixes_of(store, first, std::max(kMostItemsSplit, names.size()));
  if (suffixes.empty() ||
      !std::ranges::all_of(column.cells, [&](Value cell) { return has_same_parts(store, first, cell); })) {
    out.push_back(std::move(column));
    return;
  }

  const Values whole = std::exchange(column.cells, {});
  for (size_t part = 0; part < suffixes.size(); ++part) {
    Column item = column;
    item.name = names.size() == suffixes.size() ? names[part] : column.name + suffixes[part];
    if (!item.path.empty()) item.path += suffixes[part];
    item.cells = mapped(
        whole, [&](Value cell) { return store.items(cell)[first.is(Type::dict) ? 2 * part + 1 : part]; });
    add_split(store, std::move(item), {}, out);
  }
}

// A hash of each row, to which columns can be added and from which they can be taken. A collision can only
// keep a column that was not needed.
class RowHashes {
 public:
  RowHashes(const std::vector<Column>& columns, size_t rows) : hashes_(rows) {
    for (size_t place = 0; place < columns.size(); ++place) toggle(columns[place], place);
  }

  void toggle(const Column& column, size_t place) {
    for (size_t row = 0; row < hashes_.size(); ++row)
      hashes_[row] ^= mix(mix(1, place), column.cells[row].bits());
  }

  bool determine(std::span<const uint32_t> picks) const {
    std::unordered_map<uint64_t, uint32_t> seen;
    for (size_t row = 0; row < hashes_.size(); ++row) {
      if (seen.try_emplace(hashes_[row], picks[row]).first->second != picks[row]) return false;
    }
    return true;
  }

  // For each row, how many equal ones come before it.
  Values repeats() const {
    std::unordered_map<uint64_t, int64_t> counts;
    return mapped(hashes_, [&](uint64_t hash) { return Value::small(counts[hash]++); });
  }

 private:
  std::vector<uint64_t> hashes_;
};

}  // namespace

std::vector<Column> split_columns(Store& store, const Decision& decision, std::span<const uint32_t> rows) {
  std::vector<Column> columns;
  for (const Column& whole : decision.columns) {
    Column column = {whole.kind,
                     whole.name,
                     whole.path,
                     whole.function,
                     mapped(rows, [&](uint32_t row) { return whole.cells[row]; }),
                     whole.is_unordered,
                     whole.has_counter};
    std::vector<std::string> names =
        whole.kind == Column::Kind::sight ? names_in_sight(decision.place) : std::vector<std::string>();
    if (names.size() == 1) column.name = take_last(names);
    add_split(store, std::move(column), names, columns);
  }
  return columns;
}

bool determine(const std::vector<Column>& columns, std::span<const uint32_t> picks) {
  return RowHashes(columns, picks.size()).determine(picks);
}

void keep_needed(std::vector<Column>& columns, std::span<const uint32_t> picks, Budget& budget) {
  std::erase_if(columns, [](const Column& column) {
    return std::ranges::count(column.cells, column.cells[0]) == std::ssize(column.cells);
  });
  RowHashes hashes(columns, picks.size());
  if (!hashes.determine(picks)) {
    columns.push_back({Column::Kind::nameless, "a value without a name", "", "", hashes.repeats()});
    return;
  }

  // Where either of two would do, one that a program can read is kept, a variable rather than the options, a
  // number rather than a list, and the earlier rather than the later.
  std::vector<size_t> order = all_indexes<size_t>(columns.size());
  std::ranges::reverse(order);
  std::ranges::stable_sort(order, {}, [&](size_t place) {
    const Column& column = columns[place];
    return std::tuple(!column.path.empty(), column.kind != Column::Kind::options,
                      !column.cells[0].is_object(), column.kind);
  });
  for (const size_t place : order) {
    budget.poll();
    hashes.toggle(columns[place], place);
    if (hashes.determine(picks)) {
      columns[place].cells.clear();
    } else {
      hashes.toggle(columns[place], place);
    }
  }
  std::erase_if(columns, [](const Column& column) { return column.cells.empty(); });
}

}  // namespace statesum
