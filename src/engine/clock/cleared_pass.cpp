#include "engine/clock/cleared_pass.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>

namespace statesum {
namespace {

// Every number here is kept below 2^63.
struct BeyondWord {};

uint64_t checked(__uint128_t number) {
  if (number > INT64_MAX) throw BeyondWord{};
  return static_cast<uint64_t>(number);
}

uint64_t checked(const Integer& number) {
  if (!number.fits_slong_p()) throw BeyondWord{};
  return number.get_ui();
}

uint64_t product(uint64_t a, uint64_t b) {
  return checked(static_cast<__uint128_t>(a) * b);
}

uint64_t common_multiple(uint64_t a, uint64_t b) {
  return a == b ? a : product(a / std::gcd(a, b), b);
}

class Clearing {
 public:
  Clearing(const PassPlan& plan, std::span<const Quantity> weights) : plan_(plan), weights_(weights.size()) {
    for (const PassPlan::Term& term : plan.terms) {
      if (weights_[term.label].below != 0) continue;
      const Rational& weight = weights[term.label].exact();
      weights_[term.label] = {checked(weight.get_num()), checked(weight.get_den())};
    }
  }

  ClearedPass run() && {
    find_denominators();
    find_factors();
    find_gain();
    return std::move(pass_);
  }

 private:
  struct Fraction {
    uint64_t above = 0;
    uint64_t below = 0;
  };

  // A source of a row.
  struct Link {
    uint32_t row;
    bool is_into_head;
    uint64_t place;  // among the plan's sources
    Fraction weight;
  };

  // The rows between the heads come first, each after those that it reads.
  template <class Visit>
  void for_each_link(Visit visit) const {
    for (const bool of_heads : {false, true}) {
      for (const PassPlan::Block& block : std::views::join(plan_.phases)) {
        if (block.is_heads != of_heads) continue;
        for (uint32_t row = block.begin; row < block.end; ++row) for_each_link_of(row, of_heads, visit);
      }
    }
  }

  template <class Visit>
  void for_each_link_of(uint32_t row, bool is_head, Visit& visit) const {
    uint64_t place = plan_.rows[row].first_source;
    for (uint32_t term = plan_.rows[row].first_term; term < plan_.rows[row + 1].first_term; ++term) {
      const auto [label, count] = plan_.terms[term];
      for (uint32_t i = 0; i < count; ++i) visit(Link{row, is_head, place++, weights_[label]});
    }
  }

  uint64_t arriving(const Link& link) const {
    return product(pass_.denominators[plan_.sources[link.place]], link.weight.below);
  }

  uint64_t& wanted(const Link& link) {
    return link.is_into_head ? pass_.per_pass : pass_.denominators[link.row];
  }

  void find_denominators() {
    pass_.denominators.assign(plan_.rows.size(), 1);
    for_each_link([&](const Link& link) {
      const uint64_t denominator = arriving(link);
      wanted(link) = common_multiple(wanted(link), denominator);
      if (link.is_into_head && denominator > 1)
        pass_.least_per_pass = std::min(pass_.least_per_pass, denominator);
    });
  }

  void find_factors() {
    pass_.factors.resize(plan_.sources.size());
    for_each_link([&](const Link& link) {
      pass_.factors[link.place] = product(link.weight.above, wanted(link) / arriving(link));
    });
  }

  // A pass multiplies once on the way into the heads, and then along the rows between them.
  void find_gain() {
    std::vector<uint64_t> from_heads(plan_.rows.size());
    std::vector<uint64_t> into_heads(plan_.rows.size());
    for_each_link([&](const Link& link) {
      const uint64_t source =
          link.is_into_head ? 1 : std::max<uint64_t>(from_heads[plan_.sources[link.place]], 1);
      uint64_t& gain = (link.is_into_head ? into_heads : from_heads)[link.row];
      gain = checked(static_cast<__uint128_t>(source) * pass_.factors[link.place] + gain);
    });
    pass_.gain_bits = std::bit_width(
        product(std::max<uint64_t>(std::ranges::max(from_heads), 1), std::ranges::max(into_heads) + 1));
  }

  const PassPlan& plan_;
  std::vector<Fraction> weights_;  // by label
  ClearedPass pass_;
};

}  // namespace

std::optional<ClearedPass> clear_denominators(const PassPlan& plan, std::span<const Quantity> weights) {
  try {
    return Clearing(plan, weights).run();
  } catch (const BeyondWord&) {
    return std::nullopt;
  }
}

}  // namespace statesum
