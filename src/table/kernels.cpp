#include "table/kernels.h"

#include "engine/vector_targets.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "table/kernels.cpp"
#include <hwy/foreach_target.h>
// highway.h must come second.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

namespace statesum::table::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each kernel does whole vectors, and gives how many numbers that was.

// The number is below twice the modulus.
template <class Vector>
HWY_INLINE Vector reduced(Vector number, Vector modulus) {
  return hn::Min(number, hn::Sub(number, modulus));
}

template <class Word, class Term>
HWY_INLINE size_t add_terms(Word* to, const Word* from, size_t count, Word modulus, Term term_of) {
  const hn::ScalableTag<Word> tag;
  const auto moduli = hn::Set(tag, modulus);
  size_t done = 0;
  for (; done + hn::Lanes(tag) <= count; done += hn::Lanes(tag)) {
    const auto sum = hn::Add(hn::LoadU(tag, to + done), term_of(hn::LoadU(tag, from + done)));
    hn::StoreU(reduced(sum, moduli), tag, to + done);
  }
  return done;
}

struct Same {
  template <class Vector>
  HWY_INLINE Vector operator()(Vector term) const {
    return term;
  }
};

#if HWY_TARGET != HWY_SCALAR

using NarrowTag = hn::ScalableTag<uint32_t>;

struct Negated {
  hn::Vec<NarrowTag> modulus;
  HWY_INLINE hn::Vec<NarrowTag> operator()(hn::Vec<NarrowTag> term) const { return hn::Sub(modulus, term); }
};

struct Multiplied {
  hn::Vec<NarrowTag> value;
  hn::Vec<NarrowTag> quotient;
  hn::Vec<NarrowTag> modulus;

  HWY_INLINE hn::Vec<NarrowTag> operator()(hn::Vec<NarrowTag> term) const {
    const NarrowTag tag;
    const auto odd = hn::BitCast(tag, hn::ShiftRight<32>(hn::BitCast(hn::ScalableTag<uint64_t>(), term)));
    const auto high = hn::OddEven(hn::BitCast(tag, hn::MulEven(odd, quotient)),
                                  hn::BitCast(tag, hn::ShiftRight<32>(hn::MulEven(term, quotient))));
    return reduced(hn::Sub(hn::Mul(term, value), hn::Mul(high, modulus)), modulus);
  }
};

size_t narrow_kernel(uint32_t* to, const uint32_t* from, size_t count, NarrowFactor factor,
                     uint32_t modulus) {
  const NarrowTag tag;
  if (factor.value == 1) return add_terms(to, from, count, modulus, Same());
  if (factor.value == modulus - 1) return add_terms(to, from, count, modulus, Negated{hn::Set(tag, modulus)});
  return add_terms(
      to, from, count, modulus,
      Multiplied{hn::Set(tag, factor.value), hn::Set(tag, factor.quotient), hn::Set(tag, modulus)});
}

// Values lie in the even lanes, and their errors in the odd ones. The steps are those of Ball's operators.
size_t ball_kernel(Ball<double>* to, const Ball<double>* from, size_t count, Ball<double> factor) {
  using Number = Ball<double>;
  const hn::ScalableTag<double> tag;
  const auto for_errors = [&](double number)
                              HWY_ATTR { return hn::OddEven(hn::Set(tag, number), hn::Zero(tag)); };
  const auto weight =
      hn::OddEven(hn::Set(tag, std::abs(factor.value) + factor.error), hn::Set(tag, factor.value));
  const auto spread = for_errors(factor.error + Number::kUnit * std::abs(factor.value));
  const auto unit = for_errors(Number::kUnit);
  const auto tiny = hn::Set(tag, Number::kTiny);

  size_t done = 0;
  for (; done + hn::Lanes(tag) / 2 <= count; done += hn::Lanes(tag) / 2) {
    const auto term = hn::LoadU(tag, &from[done].value);
    const auto size = hn::Abs(hn::DupEven(term));
    const auto floor = hn::OddEven(hn::Min(hn::Add(size, term), tiny), hn::Zero(tag));
    const auto product = hn::Add(hn::Add(hn::Mul(term, weight), hn::Mul(size, spread)), floor);
    const auto sum = hn::Add(hn::LoadU(tag, &to[done].value), product);
    hn::StoreU(hn::Add(sum, hn::Mul(hn::Abs(hn::DupEven(sum)), unit)), tag, &to[done].value);
  }
  return done;
}

#else

size_t narrow_kernel(uint32_t* /*to*/, const uint32_t* /*from*/, size_t /*count*/, NarrowFactor /*factor*/,
                     uint32_t /*modulus*/) {
  return 0;
}

size_t ball_kernel(Ball<double>* /*to*/, const Ball<double>* /*from*/, size_t /*count*/,
                   Ball<double> /*factor*/) {
  return 0;
}

#endif

size_t wide_kernel(uint64_t* to, const uint64_t* from, size_t count, uint64_t modulus) {
  return add_terms(to, from, count, modulus, Same());
}

}  // namespace statesum::table::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

#include <algorithm>

namespace statesum::table {

HWY_EXPORT(narrow_kernel);
HWY_EXPORT(wide_kernel);
HWY_EXPORT(ball_kernel);

// What is left after the vectors is done by their portable twins.

void add_multiples(uint32_t* to, const uint32_t* from, size_t count, NarrowFactor factor, uint32_t modulus) {
  for (size_t i = HWY_DYNAMIC_DISPATCH(narrow_kernel)(to, from, count, factor, modulus); i < count; ++i) {
    const uint32_t sum = to[i] + times(from[i], factor, modulus);
    to[i] = std::min(sum, sum - modulus);
  }
}

void add_residues(uint64_t* to, const uint64_t* from, size_t count, uint64_t modulus) {
  for (size_t i = HWY_DYNAMIC_DISPATCH(wide_kernel)(to, from, count, modulus); i < count; ++i)
    to[i] = std::min(to[i] + from[i], to[i] + from[i] - modulus);
}

void add_multiples(Ball<double>* to, const Ball<double>* from, size_t count, Ball<double> factor) {
  for (size_t i = HWY_DYNAMIC_DISPATCH(ball_kernel)(to, from, count, factor); i < count; ++i)
    to[i] = to[i] + from[i] * factor;
}

}  // namespace statesum::table

#endif
