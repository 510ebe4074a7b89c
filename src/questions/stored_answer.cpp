// One list of each type's fields serves both directions. Their order is the stored format: a new field needs
// a new version of the checkpoints.
#include "questions/stored_answer.h"

#include "base/record.h"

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

void fields(auto& archive, Sample& sample) {
  archive(sample.outcome, sample.draws, sample.lattice, sample.cells, sample.tiles, sample.edges);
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

struct Reader {
  RecordReader record;

  void operator()(auto&... values) { (get(values), ...); }

  size_t count(size_t /*items*/) { return record.count(); }

  void get(std::string& text) { text = record.text(); }
  void get(Word auto& word) { word = static_cast<std::remove_reference_t<decltype(word)>>(record.word()); }
  void get(auto& value) { fields(*this, value); }
};

}  // namespace

std::string stored(Answer answer) {
  Writer writer;
  writer(answer);
  return writer.record.bytes();
}

Answer restored(std::string_view bytes) {
  Reader reader{RecordReader(bytes)};
  Answer answer;
  reader(answer);
  RecordReader::expect(reader.record.is_at_end());
  return answer;
}

}  // namespace statesum
