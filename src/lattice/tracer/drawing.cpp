#include "lattice/tracer/drawing.h"

#include <algorithm>

#include "lattice/tracer/connections.h"
#include "lattice/tracer/covers.h"
#include "program/containers/sequences.h"
#include "program/library/library.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

// Up to here, tracing every cell costs little more than tracing a shortened lattice.
constexpr int64_t kLongestUnshortened = 100;
constexpr int64_t kShortenedLines = 2 * Board::kMargin + 1;

// On a narrow lattice, the diagrams of running variables are worth this much patience.
constexpr int64_t kWidestNarrow = 6;
constexpr size_t kEdgesPerLine = 5000;

constexpr double kMostCells = 2e6;
constexpr int64_t kMostValues = 100'000;

// A wrap along the sweep makes the frontier remember the first line too.
bool is_narrower_by_columns(const Geometry& geometry) {
  const double by_rows = static_cast<double>(geometry.cols) * (geometry.wraps_rows ? 2 : 1);
  const double by_columns = static_cast<double>(geometry.rows) * (geometry.wraps_cols ? 2 : 1);
  return by_columns < by_rows;
}

}  // namespace

void Drawing::lay_out(const Path& path, Value shape) {
  if (session_.trace.gates) session_.decline("a tiling is followed only as the one lattice of a model");
  if (session_.has_lattice) session_.decline("the model draws a second lattice");
  if (path.guard != Guards::kAlways) session_.decline("the lattice is drawn in a branch");

  Geometry& geometry = board_.geometry = geometry_of(session_.store, shape);
  board_.by_columns = approach_.by_columns.value_or(is_narrower_by_columns(geometry) != approach_.is_turned);
  session_.trace.board_span = session_.span;

  if (approach_.only_lays_out) session_.decline("");

  if (approach_.may_shorten && geometry.holes.empty() && board_.width() > 0 &&
      board_.lines() > kLongestUnshortened) {
    board_.extra_lines = board_.lines() - kShortenedLines;
    (board_.by_columns ? geometry.cols : geometry.rows) = kShortenedLines;
  }
  if (static_cast<double>(geometry.rows) * static_cast<double>(geometry.cols) > kMostCells) {
    session_.decline("the lattice has too many cells to follow one by one");
  }
  Terms& terms = session_.terms;
  terms.set_stretch(board_.stretch());
  const size_t limit = std::min<size_t>(kEdgesPerLine * board_.lines(), Terms::kPatientLimit / 10);
  if (board_.width() <= kWidestNarrow) terms.set_quick_limit(std::max(terms.quick_limit(), limit));
}

// Values of weight 0 are left out, as a draw leaves them out. Gives the chances of the others.
Values Drawing::read_values(Value values, Value weights) {
  Store& store = session_.store;
  Trace& trace = session_.trace;
  if (session_.has_symbols(values) || session_.has_symbols(weights))
    session_.decline("the cells hold containers");
  if (length(store, values) > kMostValues) session_.decline("the cells have too many values");

  const Values options = elements(store, values);
  Values relative = weights.is(Type::none) ? Values(options.size(), Value::small(1)) : store.items(weights);
  std::array arguments = {values, store.tuple(relative)};
  const Builtin& check = builtin_table()[find_builtin("random._total_weight")->payload()].builtin;
  const Value total = check.run({session_.runtime, store, arguments});

  Values chances;
  for (size_t index = 0; index < options.size(); ++index) {
    if (sign_of(store, relative[index]) == 0) continue;
    trace.cell_values.push_back(options[index]);
    chances.push_back(quotient_of(store, relative[index], total));
  }
  session_.terms.diagrams().set_choices(trace.cell_values.size());
  return chances;
}

void Drawing::add_chance(Point point, ValueSpan chances) {
  Terms& terms = session_.terms;
  const Value chance = terms.of(terms.diagrams().lookup(board_.cell_of(point), chances));
  session_.trace.chances.push_back({chance, board_.is_repeated(point)});
}

Value Drawing::draw_grid(Path& path, Value shape, Value values, Value weights) {
  lay_out(path, shape);
  Terms& terms = session_.terms;
  const Geometry& geometry = board_.geometry;
  const bool has_cells = geometry.area() > std::ranges::count(geometry.holes, true);
  const Values chances = has_cells ? read_values(values, weights) : Values();
  session_.trace.is_grid = true;

  Values cells;
  for (int64_t index = 0; index < geometry.area(); ++index) {
    session_.store.budget().poll();
    const Point point = geometry.point_at(index);
    if (geometry.is_hole(point)) continue;
    add_chance(point, chances);
    cells.push_back(terms.of(terms.diagrams().lookup(board_.cell_of(point), session_.trace.cell_values)));
  }
  session_.has_lattice = true;
  return grid_ = make_grid(session_.store, shape_value(session_.store, geometry), cells);
}

Value Drawing::draw_tiling(Path& path, Value shape, Value tiles) {
  lay_out(path, shape);
  const std::vector<std::vector<Points>> shapes = tiles_of(session_.store, tiles);
  for (const std::vector<Points>& tile : shapes) {
    for (const Points& cells : tile) session_.note_pattern(cells);
  }

  Terms& terms = session_.terms;
  Cover cover = trace_cover(terms, board_, shapes);
  session_.trace.pieces = std::move(cover.pieces);
  session_.has_lattice = true;
  for (const Value condition : cover.conditions) session_.require(path, condition);

  Value total = Value::small(0);
  for (const Value count : cover.counts) total = terms.sum(total, count);
  return make_tiling(session_.store, cover.counts, total);
}

Value Drawing::draw_edges(Path& path, Value shape, Value chance_left_out, Value chance_kept) {
  lay_out(path, shape);
  if (board_.extra_lines > 0) session_.decline("the edges of a long lattice are listed one by one");
  Store& store = session_.store;
  Terms& terms = session_.terms;
  terms.diagrams().set_choices(kEdgeChoices);
  session_.has_lattice = true;

  // A vertex has no chance to keep an edge that is not there.
  const std::array<Value, 2> missing = {Value::small(1), Value::small(0)};
  std::vector odds(board_.geometry.area(), std::array{missing, missing});

  Values kept;
  for (const Link& link : edges_of(board_.geometry)) {
    odds[board_.cell_of(link.from)][link.offset] = {chance_left_out, chance_kept};
    Values bits;
    for (uint32_t choice = 0; choice < kEdgeChoices; ++choice)
      bits.push_back(Value::small(keeps_edge(choice, link.offset) ? 1 : 0));
    kept.push_back(terms.of(terms.diagrams().lookup(board_.cell_of(link.from), bits)));
  }

  for (uint32_t cell = 0; cell < odds.size(); ++cell) {
    store.budget().poll();
    if (board_.geometry.is_hole(board_.point_of(cell))) continue;

    Values chances;
    Values is_possible;
    for (uint32_t choice = 0; choice < kEdgeChoices; ++choice) {
      chances.push_back(product_of(store, odds[cell][0][choice & 1], odds[cell][1][choice >> 1]));
      is_possible.push_back(Value::boolean(sign_of(store, chances.back()) > 0));
    }
    add_chance(board_.point_of(cell), chances);
    session_.require(path, terms.of(terms.diagrams().lookup(cell, is_possible)));
  }
  return store.immutable(Type::lattice, std::array{shape, store.tuple(kept)}, kEdgesTag);
}

Value Drawing::view(Path& path, Value grid, const View& view) {
  session_.note_pattern(view.offsets);
  std::vector<View::Item> items = view_items(session_.store, grid, view);
  if (board_.extra_lines == 0) {
    Record list;
    for (const View::Item& item : items) list.items.push_back(item.value);
    return session_.allocate(path, std::move(list));
  }

  if (view.kind == View::Kind::items ||
      view.kind == (board_.by_columns ? View::Kind::rows : View::Kind::cols)) {
    session_.decline("this view sees the whole length of a long lattice");
  }
  long_views_.push_back(std::move(items));
  return make_symbol(Symbol::long_view, long_views_.size() - 1);
}

// Only the lines near the ends of a shortened lattice can be named.
Value Drawing::shortened_index(Value index) const {
  const int64_t lines = board_.lines() + static_cast<int64_t>(board_.extra_lines);
  if (index.is_small()) {
    const int64_t line = index.as_small() < 0 ? index.as_small() + lines : index.as_small();
    if (0 <= line && line < Board::kReach) return Value::small(line);
    if (lines - Board::kReach <= line && line < lines) return Value::small(line - lines);
  }
  session_.decline("a cell is named by its place along a long lattice");
}

Value Drawing::item(Value container, Value index) {
  Store& store = session_.store;
  if (board_.extra_lines == 0 || (!is_symbol(container) && container != grid_))
    return grid_item(store, container, index);

  if (is_symbol(container)) return item(grid_, store.pair(Value::small(index_of(container)), index));
  if (index.is(Type::tuple) && store.items(index).size() == 2) {
    Values position = store.items(index);
    Value& along = position[board_.by_columns ? 1 : 0];
    along = shortened_index(along);
    return grid_item(store, grid_, store.tuple(position));
  }
  if (!board_.by_columns) return grid_item(store, grid_, shortened_index(index));

  grid_item(store, grid_, index);  // checks the index
  const int64_t rows = board_.geometry.rows;
  return make_symbol(Symbol::long_row, (index.as_word() + rows) % rows);
}

}  // namespace statesum::lattice
