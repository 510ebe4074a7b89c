// One list of each type's fields serves both directions. Their order is the stored format: a new field needs
// a new version of the checkpoints, unless it is only stored for answers that no earlier release could give.
#include "questions/answers/stored_answer.h"

#include <charconv>
#include <limits>

#include "base/record.h"
#include "program/values/guesses.h"

namespace statesum {
namespace {

void fields(auto& archive, Number& number) {
  archive(number.kind, number.exact, number.decimal, number.low, number.high, number.residue, number.modulus);
}

void fields(auto& archive, Outcome& outcome) {
  archive(outcome.outcome, outcome.number);
}

void fields(auto& archive, Section& section) {
  archive(section.title, section.lines, section.table);
}

void fields(auto& archive, Recurrence& each) {
  archive(each.coefficients, each.valid_from, each.numerator, each.denominator, each.proof);
}

void fields(auto& archive, Sample::Site& site) {
  archive(site.row, site.col);
}

void fields(auto& archive, NetworkLink& link) {
  archive(link.from, link.to);
}

void fields(auto& archive, LinkChance& each) {
  archive(each.link, each.number);
}

void fields(auto& archive, Sample& sample) {
  archive(sample.outcome, sample.draws, sample.lattice, sample.cells, sample.tiles, sample.edges);
  if (sample.lattice == Sample::Lattice::network) archive(sample.links);
}

void fields(auto& archive, PolicyTable::Column& column) {
  archive(column.name, column.path, column.function, column.values, column.others, column.is_number,
          column.is_unordered);
}

void fields(auto& archive, PolicyTable::Pick& pick) {
  archive(pick.option, pick.memory, pick.values);
}

void fields(auto& archive, PolicyTable::Row& row) {
  archive(row.ranges, row.pick);
}

void fields(auto& archive, PolicyTable& table) {
  archive(table.line, table.call, table.player, table.columns, table.picks, table.rows);
}

void fields(auto& archive, Answer& answer) {
  archive(answer.question, answer.model, answer.parameters, answer.number, answer.parts, answer.outcomes,
          answer.rest, answer.unfinished, answer.runs, answer.recurrence, answer.cells, answer.sections,
          answer.notes, answer.within_tolerance, answer.samples);
}

template <class First, class Second>
void fields(auto& archive, std::pair<First, Second>& pair) {
  archive(pair.first, pair.second);
}

template <class Item>
void fields(auto& archive, std::vector<Item>& items) {
  items.resize(archive.count(items.size()));
  for (Item& item : items) archive(item);
}

template <class Item>
void fields(auto& archive, std::optional<Item>& item) {
  bool is_there = item.has_value();
  archive(is_there);
  if (is_there) archive(item ? *item : item.emplace());
}

template <class Type>
concept Word = std::is_integral_v<Type> || std::is_enum_v<Type>;

struct Writer {
  RecordWriter record;

  void operator()(auto&... values) { (put(values), ...); }

  size_t count(size_t items) {
    record.word(items);
    return items;
  }

  void put(std::string& text) { record.text(text); }
  void put(Word auto& word) { record.word(static_cast<uint64_t>(word)); }
  void put(auto& value) { fields(*this, value); }
};

// No stored word is negative.
template <std::integral Type>
Type last_of(Type /*type*/) {
  return std::numeric_limits<Type>::max();
}

Question last_of(Question /*type*/) {
  return Question::sample;
}

Number::Kind last_of(Number::Kind /*type*/) {
  return Number::Kind::residue;
}

Sample::Lattice last_of(Sample::Lattice /*type*/) {
  return Sample::Lattice::network;
}

struct Reader {
  RecordReader record;

  void operator()(auto&... values) { (get(values), ...); }

  size_t count(size_t /*items*/) { return record.count(); }

  void get(std::string& text) { text = record.text(); }
  template <Word Type>
  void get(Type& word) {
    const uint64_t value = record.word();
    RecordReader::expect(value <= static_cast<uint64_t>(last_of(Type{})));
    word = static_cast<Type>(value);
  }
  void get(auto& value) { fields(*this, value); }
};

bool is_number_below(std::string_view digits, uint64_t end) {
  uint64_t number = 0;
  const auto [rest, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return error == std::errc() && rest == digits.data() + digits.size() && number < end;
}

// An edge leads to the next vertex on the right or below, perhaps round a wrap.
bool is_edge(Sample::Site from, Sample::Site to, int64_t rows, int64_t cols) {
  if (from.row >= rows || from.col >= cols) return false;
  return (to.row == from.row && to.col == (from.col + 1) % cols) ||
         (to.col == from.col && to.row == (from.row + 1) % rows);
}

// Whoever draws a sample uses its numbers as indexes.
void check_shape(const Sample& sample) {
  const int64_t cols = sample.cells.empty() ? 0 : std::ssize(sample.cells[0]);
  const bool has_cells =
      sample.lattice != Sample::Lattice::none && sample.lattice != Sample::Lattice::network;
  RecordReader::expect(has_cells || sample.cells.empty());
  for (const auto& row : sample.cells) {
    RecordReader::expect(std::ssize(row) == cols);
    if (sample.lattice != Sample::Lattice::tiling) continue;
    for (const std::optional<std::string>& piece : row)
      RecordReader::expect(!piece || is_number_below(*piece, sample.tiles.size()));
  }
  for (const auto& [from, to] : sample.edges)
    RecordReader::expect(is_edge(from, to, std::ssize(sample.cells), cols));
}

void check_shape(const PolicyTable& table) {
  for (const PolicyTable::Column& column : table.columns)
    RecordReader::expect(column.others.value_or(0) < column.values.size());
  for (const PolicyTable::Row& row : table.rows) {
    RecordReader::expect(row.pick < table.picks.size() && row.ranges.size() == table.columns.size());
    for (size_t column = 0; column < row.ranges.size(); ++column) {
      const auto [first, last] = row.ranges[column];
      RecordReader::expect(first <= last && last < table.columns[column].values.size());
    }
  }
}

}  // namespace

std::string stored(Answer answer) {
  Writer writer;
  writer(answer);
  if (!answer.links.empty()) writer(answer.links);
  if (!answer.policy.empty()) writer(answer.policy);
  return writer.record.bytes();
}

Answer restored(std::string_view bytes) {
  Reader reader{RecordReader(bytes)};
  Answer answer;
  reader(answer);
  if (answer.question == Question::marginals && !reader.record.is_at_end()) reader(answer.links);
  if (!answer.sections.empty() && !reader.record.is_at_end()) reader(answer.policy);
  RecordReader::expect(reader.record.is_at_end());
  RecordReader::expect(!answer.recurrence || is_number_below(answer.recurrence->valid_from, UINT64_MAX));
  for (const Sample& sample : answer.samples) check_shape(sample);
  for (const PolicyTable& table : answer.policy) check_shape(table);
  return answer;
}

}  // namespace statesum
