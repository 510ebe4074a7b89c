#include "chain/linear/lifting.h"

#include <map>
#include <memory>

#include "base/collections.h"
#include "base/hash.h"
#include "chain/linear/elimination.h"
#include "numbers/gmp_word.h"

namespace statesum::chain {
namespace {

using Integers = std::vector<Integer>;

// A system in whole numbers: each row of another, times the least that clears its denominators.
struct WholeSystem {
  LinearSystem system;
  Integers row_scale;
  Integers diagonal;
};

WholeSystem clear_denominators(const LinearSystem& original) {
  WholeSystem whole;
  std::map<std::pair<LabelId, Integer>, LabelId> labels;

  for (NodeId node = 0; node < original.size(); ++node) {
    Integer scale = original.slack_of(node).exact().get_den();
    for (const Edge& edge : original.graph.edges_from(node))
      scale = lcm(scale, original.values[edge.label].exact().get_den());

    Integer diagonal;
    const auto scaled = [&](LabelId label) {
      const auto [entry, is_new] = labels.try_emplace({label, scale});
      if (is_new) entry->second = whole.system.add_value(original.values[label] * scale);
      diagonal += whole.system.values[entry->second].exact().get_num();
      return entry->second;
    };
    for (const Edge& edge : original.graph.edges_from(node))
      whole.system.graph.add_edge(edge.target, scaled(edge.label));
    whole.system.graph.finish_node();
    whole.system.slack.push_back(scaled(original.slack[node]));
    whole.row_scale.push_back(std::move(scale));
    whole.diagonal.push_back(std::move(diagonal));
  }
  return whole;
}

// The digits of a vector in base `prime`, the least significant first.
class Expansion {
 public:
  explicit Expansion(uint64_t prime) : prime_(prime), powers_{Integer(gmp_word(prime))} {}

  size_t length() const { return digits_.size(); }
  const Integer& modulus() const { return modulus_; }

  // A sum of all entries with arbitrary small factors. It very likely has their common denominator, so
  // watching this one number tells when there are digits enough.
  const Integer& blend() const { return blend_; }

  void append(std::vector<uint64_t> digits) {
    Integer sum;
    Integer factor;
    for (size_t i = 0; i < digits.size(); ++i) {
      factor = gmp_word(mix(i, 1) >> 48);
      mpz_addmul_ui(sum.get_mpz_t(), factor.get_mpz_t(), digits[i]);
    }
    blend_ += sum * modulus_;
    modulus_ *= gmp_word(prime_);

    digits_.push_back(std::move(digits));
    if (size_t{1} << powers_.size() < length()) powers_.emplace_back(powers_.back() * powers_.back());
  }

  Integer entry(size_t index) const { return join(index, 0, length()); }

 private:
  Integer join(size_t index, size_t first, size_t count) const {
    if (count == 1) return gmp_word(digits_[first][index]);
    const int level = std::bit_width(count - 1) - 1;
    const size_t half = size_t{1} << level;
    return join(index, first, half) + join(index, first + half, count - half) * powers_[level];
  }

  uint64_t prime_;
  std::vector<std::vector<uint64_t>> digits_;
  Integers powers_;  // prime^(2^k)
  Integer modulus_ = 1;
  Integer blend_;
};

struct Fractions {
  Integers numerators;
  Integer denominator;
};

// The small fractions that have these digits, if there seem to be digits enough.
std::optional<Fractions> reconstruct(const Expansion& expansion, size_t size, Budget& budget) {
  constexpr uint64_t kSpareBits = 24;
  const Integer& modulus = expansion.modulus();
  const std::optional<Rational> blend = reconstruct_rational(expansion.blend(), modulus);
  if (!blend || 2 * bit_length(*blend) + kSpareBits > bit_length(modulus)) return std::nullopt;

  Fractions result = {{}, blend->get_den()};
  for (size_t i = 0; i < size; ++i) {
    budget.progress("rebuilding fractions", i, size);
    Integer numerator = expansion.entry(i) * result.denominator % modulus;
    if (bit_length(numerator) + kSpareBits / 2 > bit_length(modulus)) numerator -= modulus;

    // A long numerator means that this entry has a factor in its denominator that the blend lost.
    if (bit_length(numerator) + kSpareBits / 2 > bit_length(modulus)) {
      const std::optional<Rational> entry = reconstruct_rational(numerator, modulus);
      if (!entry || bit_length(entry->get_den()) > kSpareBits + bit_length(modulus) / 4) return std::nullopt;
      for (Integer& earlier : result.numerators) earlier *= entry->get_den();
      result.denominator *= entry->get_den();
      numerator = entry->get_num();
    }
    result.numerators.push_back(std::move(numerator));
  }
  return result;
}

class Lifter {
 public:
  Lifter(const LinearSystem& system, const Ordering& ordering, Direction direction, Budget& budget)
      : whole_(clear_denominators(system)), direction_(direction), budget_(budget) {
    // No pivot of a convergent system is 0, so only finitely many primes divide one.
    while (!factors_) {
      prime_ = prime_below(prime_);
      factors_ = LuFactors<ResidueField>::of(ResidueField(prime_), whole_.system, ordering, budget);
    }
  }

  Vector solve(const Vector& b, const std::vector<bool>& wanted) const {
    const bool backward = direction_ == Direction::backward;
    Integer common = 1;
    for (const Quantity& entry : b) {
      if (mpz_divisible_p(common.get_mpz_t(), entry.exact().get_den_mpz_t()) == 0)
        common = lcm(common, entry.exact().get_den());
    }

    Integers target;
    for (size_t i = 0; i < b.size(); ++i) {
      target.emplace_back(common / b[i].exact().get_den() * b[i].exact().get_num());
      if (backward) target[i] *= whole_.row_scale[i];
    }

    Fractions solution = solve_whole(target);
    solution.denominator *= common;
    Vector x(b.size());
    for (const NodeId i : marked_nodes(wanted)) {
      budget_.poll();
      if (!backward) solution.numerators[i] *= whole_.row_scale[i];
      x[i] = ratio(solution.numerators[i], solution.denominator);
    }
    return x;
  }

 private:
  Fractions solve_whole(const Integers& target) const {
    Integers residual = target;
    Expansion expansion(prime_);
    for (size_t enough = 2;; enough += 1 + enough / 4) {
      while (expansion.length() < enough) expansion.append(next_digits(residual, expansion.length()));

      std::optional<Fractions> guess = reconstruct(expansion, target.size(), budget_);
      if (guess && satisfies(*guess, target)) return std::move(*guess);
    }
  }

  std::vector<uint64_t> next_digits(Integers& residual, size_t done) const {
    budget_.progress("lifting digits", done);
    std::vector<uint64_t> digits =
        mapped(residual, [&](const Integer& entry) { return mpz_fdiv_ui(entry.get_mpz_t(), prime_); });
    factors_->solve(digits, direction_);

    subtract_product(residual, digits);
    for (Integer& entry : residual) mpz_divexact_ui(entry.get_mpz_t(), entry.get_mpz_t(), prime_);
    return digits;
  }

  bool satisfies(const Fractions& x, Integers target) const {
    for (Integer& entry : target) entry *= x.denominator;
    subtract_product(target, x.numerators);
    return std::ranges::all_of(target, [](const Integer& entry) { return entry == 0; });
  }

  // Takes M x, or x M, from the vector.
  template <class Entry>
  void subtract_product(Integers& vector, const std::vector<Entry>& x) const {
    const LinearSystem& system = whole_.system;
    const auto operand = [](const Entry& entry) -> decltype(auto) {
      if constexpr (std::integral<Entry>) {
        return gmp_word(entry);
      } else {
        return entry;
      }
    };

    Integer product;
    for (NodeId node = 0; node < system.size(); ++node) {
      if (node % 256 == 0) budget_.poll();
      product = whole_.diagonal[node] * operand(x[node]);
      vector[node] -= product;
      for (const Edge& edge : system.graph.edges_from(node)) {
        const bool backward = direction_ == Direction::backward;
        product = system.values[edge.label].exact().get_num() * operand(x[backward ? edge.target : node]);
        vector[backward ? node : edge.target] += product;
      }
    }
  }

  WholeSystem whole_;
  Direction direction_;
  Budget& budget_;
  uint64_t prime_ = uint64_t{1} << 63;
  std::optional<LuFactors<ResidueField>> factors_;
};

}  // namespace

Solver lifting_solver(const LinearSystem& system, const Ordering& ordering, Direction direction,
                      Budget& budget) {
  const auto lifter = std::make_shared<Lifter>(system, ordering, direction, budget);
  return [lifter](const Vector& b, const std::vector<bool>& wanted) { return lifter->solve(b, wanted); };
}

}  // namespace statesum::chain
