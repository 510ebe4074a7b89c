#include "sequence/far_terms.h"

#include <cmath>
#include "base/collections.h"
#include "numbers/polynomial.h"
#include "numbers/powers.h"

namespace statesum::sequence {
namespace {

using Dense = std::vector<std::vector<Quantity>>;  // by source, then by target

// The polynomial for the terms times ratio^k.
Polynomial scaled(const Annihilator& polynomial, const Rational& ratio) {
  Polynomial result(polynomial.size());
  Rational factor = 1;
  for (size_t index = result.size(); index-- > 0; factor *= ratio)
    result[index] = polynomial[index].exact() * factor;
  return result;
}

// The factors of the first terms in the far one, its ratio included. Scaling first keeps chances from
// growing.
std::vector<Quantity> exact_factors(const Annihilator& polynomial, const Rational& ratio,
                                    const Integer& index, Budget& budget) {
  std::vector<Quantity> factors;
  Rational scale = 1;
  for (const Rational& coefficient : power_of_x(scaled(polynomial, ratio), index, budget)) {
    factors.emplace_back(Rational(coefficient * scale));
    scale *= ratio;
  }
  return factors;
}

std::vector<Quantity> modular_factors(const Annihilator& polynomial, const Rational& ratio,
                                      const Integer& index, uint64_t modulus, Budget& budget) {
  const ModularPolynomial residues =
      mapped(polynomial, [&](const Quantity& each) { return each.residue(modulus); });

  const Quantity scale = raised_to(ratio, index, Arithmetic::modular(modulus));
  return mapped(power_of_x(residues, index, modulus, budget),
                [&](uint64_t coefficient) { return Residue{coefficient, modulus} * scale; });
}

// Much cancels in the remainders, so the precision is raised until enough is left.
Quantity bounded_term(const Annihilator& polynomial, const SequenceTerms& terms, const Integer& index,
                      int wanted_bits, Budget& budget) {
  constexpr size_t kMostBitsInAll = size_t{1} << 26;
  constexpr int kMostBits = 1 << 18;
  const Polynomial exact = scaled(polynomial, 1);

  for (int bits = 16 * wanted_bits; bits <= kMostBits && bits * exact.size() <= kMostBitsInAll; bits *= 2) {
    const std::vector<Interval> factors = power_of_x_within(exact, index, bits, budget);
    const Interval term = residual({factors.begin(), factors.end()}, terms).bounds();
    if (term.is_zero() || term.relative_width() <= std::ldexp(1, -std::min(wanted_bits, 1000))) return term;
  }
  throw PrecisionLost{};
}

Dense identity(size_t size) {
  Dense matrix(size, std::vector<Quantity>(size));
  for (size_t index = 0; index < size; ++index) matrix[index][index] = 1;
  return matrix;
}

Dense times(Dense rows, const Chain& chain, const std::vector<Quantity>& weights, Budget& budget) {
  for (std::vector<Quantity>& row : rows) {
    for (const Matrix& matrix : chain) {
      budget.poll();
      std::vector<Quantity> next(matrix.targets);
      for (const Entry& entry : matrix.entries) {
        if (!row[entry.source].is_zero()) next[entry.target] += row[entry.source] * weights[entry.label];
      }
      row = std::move(next);
    }
  }
  return rows;
}

Dense times(const Dense& rows, const Dense& square, Budget& budget) {
  Dense product(rows.size(), std::vector<Quantity>(square.size()));
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t middle = 0; middle < square.size(); ++middle) {
      budget.poll();
      for (size_t col = 0; col < square.size() && !rows[row][middle].is_zero(); ++col) {
        if (!square[middle][col].is_zero()) product[row][col] += rows[row][middle] * square[middle][col];
      }
    }
  }
  return product;
}

}  // namespace

std::vector<Quantity> term_by_recurrence(const System& system, const Proof& proof, const Integer& index,
                                         const Arithmetic& arithmetic, Budget& budget) {
  std::vector<Quantity> outputs;
  Annihilator polynomial;
  std::vector<Quantity> factors;

  for (const SequenceTerms& terms : proof.terms) {
    // The last output's polynomial often serves. For bounds it must be the least, or larger roots would swamp
    // the term.
    const bool may_reuse = !arithmetic.is_bounded() && !polynomial.empty();
    if (!may_reuse || !annihilates(polynomial, terms, budget)) {
      polynomial = least_annihilator(terms, proof.order, budget).value();
      factors.clear();
    }

    if (polynomial.size() == 1) {
      outputs.emplace_back(arithmetic.is_modular() ? Quantity(Residue{0, arithmetic.modulus}) : 0);
    } else if (arithmetic.is_bounded()) {
      outputs.push_back(bounded_term(polynomial, terms, index, arithmetic.bits, budget) *
                        raised_to(system.ratio, index, arithmetic));
    } else {
      if (factors.empty()) {
        factors = arithmetic.is_exact()
                      ? exact_factors(polynomial, system.ratio, index, budget)
                      : modular_factors(polynomial, system.ratio, index, arithmetic.modulus, budget);
      }
      outputs.push_back(residual(factors, terms));
    }
    outputs.back() *= system.scale;
  }
  return outputs;
}

Quantity extrapolate(const SequenceTerms& terms, size_t order, const Integer& index, Budget& budget) {
  const Annihilator polynomial = least_annihilator(terms, order, budget).value();
  return polynomial.size() == 1 ? 0 : residual(exact_factors(polynomial, 1, index, budget), terms);
}

std::vector<Quantity> term_by_squaring(const System& system, const Integer& index,
                                       const Arithmetic& arithmetic, Budget& budget) {
  // Each squaring doubles the relative error.
  const int bits = arithmetic.bits + static_cast<int>(bit_length(index)) + 32;
  std::vector<Quantity> weights = system.weights;
  for (Quantity& weight : weights) {
    if (arithmetic.is_bounded()) weight = weight.bounds(bits).with_bits(bits);
    if (arithmetic.is_modular()) weight = weight.modulo(arithmetic.modulus);
  }

  Dense vector = times(identity(1), system.start, weights, budget);
  Dense power = times(identity(system.states()), system.step, weights, budget);
  for (uint64_t bit = 0; bit < bit_length(index); ++bit) {
    budget.progress("squaring the transfer matrix", bit, bit_length(index));
    if (bit > 0) power = times(power, power, budget);
    if (mpz_tstbit(index.get_mpz_t(), bit) != 0) vector = times(vector, power, budget);
  }

  std::vector<Quantity> outputs = times(vector, system.finish, weights, budget)[0];
  const Quantity scale = system.scale * raised_to(system.ratio, index, arithmetic);
  for (Quantity& output : outputs) output *= scale;
  return outputs;
}

}  // namespace statesum::sequence
