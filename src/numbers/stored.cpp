#include "numbers/stored.h"

namespace statesum {
namespace {

enum Form : uint64_t { kExact, kResidue, kBounds };

constexpr int kBase = 16;
constexpr uint64_t kMostBits = 1 << 20;

Integer read_integer(RecordReader& record) {
  Integer number;
  RecordReader::expect(number.set_str(std::string(record.text()), kBase) == 0);
  return number;
}

void write_end(RecordWriter& record, const Dyadic& end) {
  record.text(end.mantissa.get_str(kBase)).text(end.exponent.get_str(kBase));
}

Interval read_end(RecordReader& record, int bits) {
  const Dyadic end = {read_integer(record), read_integer(record)};
  return Interval::of_dyadic(end, bits);
}

}  // namespace

void write_quantity(RecordWriter& record, const Quantity& number) {
  if (number.is_exact()) {
    record.word(kExact)
        .text(number.exact().get_num().get_str(kBase))
        .text(number.exact().get_den().get_str(kBase));
  } else if (number.is_residue()) {
    record.word(kResidue).word(number.as_residue().value).word(number.as_residue().modulus);
  } else {
    const Interval bounds = number.bounds();
    record.word(kBounds).word(bounds.bits());
    write_end(record, bounds.low_dyadic());
    write_end(record, bounds.high_dyadic());
  }
}

Quantity read_quantity(RecordReader& record) {
  const uint64_t form = record.word();
  if (form == kExact) {
    const Integer numerator = read_integer(record);
    const Integer denominator = read_integer(record);
    RecordReader::expect(denominator > 0);
    return ratio(numerator, denominator);
  }
  if (form == kResidue) {
    const Residue residue = {record.word(), record.word()};
    RecordReader::expect(residue.value < residue.modulus);
    return residue;
  }

  const uint64_t bits = record.word();
  RecordReader::expect(form == kBounds && bits >= 2 && bits <= kMostBits);
  const Interval low = read_end(record, static_cast<int>(bits));
  return Interval::hull(low, read_end(record, static_cast<int>(bits)));
}

}  // namespace statesum
