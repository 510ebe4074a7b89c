// What is left to draw of a numeral, and the draws that narrow it; see numerals.h.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

enum NumberPlace : size_t { kRestPlace, kScalePlace, kOffsetPlace, kDigitCountPlace };

class NumeralRest {
 public:
  static constexpr size_t kIsPlain = SIZE_MAX;  // in `Guesses::numerals`
  static constexpr size_t kWidestWindow = 12;

  static Value make(Store& store, Value low, Value high, Site site);

  // That of a number or a text.
  NumeralRest(Store& store, Value numeral);

  [[noreturn]] void give_up() const;

  // Once its text is taken, it is no longer the number's.
  bool is_spelt() const { return items_[kBase].is_bound(); }
  bool is_spelt_in(int64_t base) const { return items_[kBase] == Value::small(base); }
  Integer low() const;
  Integer high() const;

  // Each sets up a draw, and gives kDraws. The number or text is that draw's subject.
  Value offer_values(Draw& draw);
  Value offer_sides(Draw& draw, const std::vector<Integer>& cuts);  // ascending, and all within
  Value offer_residues(Draw& draw, int64_t modulus);
  Value offer_length(Draw& draw, int64_t base);

  // The digit at that place from the right, or kDraws.
  Value digit(Runtime& runtime, int64_t place);

  void choose(const Draw& draw, uint64_t option, Settlement& result);

 private:
  // The two ends are unbound while it holds every ending. The digits that are kept follow, the latest first.
  enum Place : size_t { kLow, kHigh, kBase, kPlaces, kFirstDigit };
  enum class Step : uint8_t { value, side, residue, length, digit };

  void begin(Draw& draw, Step step, int64_t base = 0) const;
  void add_option(Draw& draw, const Integer& name, const Integer& count);
  void narrow(const Integer& low, const Integer& high);
  void take_residue(const Integer& residue, const Integer& modulus);
  void take_length(int64_t base, bool is_longest);
  void take_digit(int64_t digit);

  Store& store_;
  Value numeral_;
  Value rest_;
  Values& items_;
  Integer last_count_;
};

}  // namespace statesum
