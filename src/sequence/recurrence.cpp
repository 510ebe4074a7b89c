#include "sequence/recurrence.h"

#include <algorithm>
#include <bit>

#include "base/collections.h"
#include "numbers/gmp_word.h"
#include "numbers/modular.h"
#include "numbers/polynomial.h"

namespace statesum::sequence {
namespace {

std::optional<ModularPolynomial> modulo(std::span<const Quantity> terms, uint64_t prime, size_t most) {
  const auto residues = mapped(terms, [&](const Quantity& term) { return term.residue(prime); });
  std::optional<ModularPolynomial> found = berlekamp_massey(residues, prime);
  return found && found->size() <= most + 1 ? found : std::nullopt;
}

// The fractions with these residues, by coefficient, if they are all short enough to tell.
std::optional<Annihilator> lifted(const std::vector<std::vector<Residue>>& coefficients, Budget& budget) {
  Integer product = 1;
  for (const Residue& residue : coefficients[0]) product *= gmp_word(residue.modulus);

  Annihilator polynomial;
  for (const std::vector<Residue>& residues : coefficients) {
    budget.poll();
    const std::optional<Rational> coefficient = reconstruct_rational(combine_residues(residues), product);
    if (!coefficient) return std::nullopt;
    polynomial.emplace_back(*coefficient);
  }
  return polynomial;
}

// A prime can lower the degree but never raise it, so a polynomial of the highest degree seen that holds
// exactly is the least.
std::optional<Annihilator> least_exact_annihilator(std::span<const Quantity> terms, size_t most,
                                                   Budget& budget) {
  std::vector<std::vector<Residue>> coefficients;
  for (uint64_t prime = prime_below(uint64_t{1} << 62);; prime = prime_below(prime)) {
    budget.poll();
    std::optional<ModularPolynomial> image;
    try {
      image = modulo(terms, prime, most);
    } catch (const NoInverse&) {
      continue;
    }
    if (!image) return std::nullopt;

    if (image->size() < coefficients.size()) continue;
    if (image->size() > coefficients.size()) coefficients.assign(image->size(), {});
    for (size_t index = 0; index < image->size(); ++index)
      coefficients[index].push_back({(*image)[index], prime});

    if (!std::has_single_bit(coefficients[0].size())) continue;
    std::optional<Annihilator> candidate = lifted(coefficients, budget);
    if (candidate && annihilates(*candidate, terms, budget)) return candidate;
  }
}

}  // namespace

bool vanishes(const Quantity& number) {
  return number.is_residue() ? number.as_residue().value == 0 : number.is_zero();
}

Quantity residual(const Annihilator& polynomial, std::span<const Quantity> terms) {
  Quantity sum;
  for (size_t index = 0; index < polynomial.size(); ++index) sum += polynomial[index] * terms[index];
  return sum;
}

bool annihilates(const Annihilator& polynomial, std::span<const Quantity> terms, Budget& budget) {
  for (; terms.size() >= polynomial.size(); terms = terms.subspan(1)) {
    budget.poll();
    if (!vanishes(residual(polynomial, terms))) return false;
  }
  return true;
}

std::optional<Annihilator> least_annihilator(std::span<const Quantity> terms, size_t most, Budget& budget) {
  const auto residue = std::ranges::find_if(terms, &Quantity::is_residue);
  if (residue == terms.end()) return least_exact_annihilator(terms, most, budget);

  const uint64_t prime = residue->as_residue().modulus;
  const std::optional<ModularPolynomial> found = modulo(terms, prime, most);
  if (!found) return std::nullopt;

  return mapped(*found, [&](uint64_t coefficient) { return Quantity(Residue{coefficient, prime}); });
}

}  // namespace statesum::sequence
