#include "program/rewrites/trial_seeds.h"

namespace statesum {
namespace {

using analysis::Effects;

// Whether the value may be a function that takes a seed.
bool may_seed(const Node& node, const Effects& effects) {
  return std::ranges::any_of(effects.values_of(node), [&](analysis::PlaceId id) {
    const Traits* traits = effects.places()[id].traits;
    return traits != nullptr && (traits->has(Traits::seeds) || traits->result == Traits::Result::generator);
  });
}

// The call in `seed(x)` or `rng = Random(x)`.
Node* seeding_call(Node& statement, const Effects& effects) {
  if (!statement.is(Kind::expression) && !statement.is(Kind::assign)) return nullptr;
  Node& call = statement.children.back();
  const bool seeds = call.is(Kind::call) && call.children.size() == 2 && may_seed(call[0], effects) &&
                     !effects.library_name(call[0]).empty();
  return seeds ? &call : nullptr;
}

const Node& seed_of(const Node& call) {
  return call[1].is(Kind::keyword) ? call[1][0] : call[1];
}

// A seed and its negative are the same to `random`, so the range must not fall below 0.
bool counts_upwards(const Node& loop, const Effects& effects) {
  const Node& source = loop[1];
  if (!loop[0].is(Kind::name) || !source.is(Kind::call)) return false;
  if (source.children.size() != 2 && source.children.size() != 3) return false;
  const Traits* traits = traits_of(effects.library_name(source[0]));
  const bool starts_well = !source.children.back().is(Kind::starred) &&
                           (source.children.size() == 2 || source[1].is(Kind::number));
  return traits != nullptr && traits->result == Traits::Result::range && starts_well &&
         !effects.of(loop[2]).writes.meets(effects.of(loop[0]).writes);
}

bool rises_with(const Node& seed, const std::string& variable) {
  if (!seed.is(Kind::binary, "+")) return seed.is(Kind::name, variable);
  return (seed[0].is(Kind::number) && seed[1].is(Kind::name, variable)) ||
         (seed[1].is(Kind::number) && seed[0].is(Kind::name, variable));
}

Node* find_call(Node& block, const Effects& effects) {
  for (Node& statement : block.children) {
    Node* call = seeding_call(statement, effects);
    if (call != nullptr && seed_of(*call).is(Kind::number)) return call;
    if (!statement.is(Kind::for_loop) || !counts_upwards(statement, effects)) continue;

    for (Node& inner : statement.children[2].children) {
      call = seeding_call(inner, effects);
      if (call != nullptr && rises_with(seed_of(*call), statement[0].text)) return call;
    }
  }
  return nullptr;
}

}  // namespace

bool drop_seed_that_cannot_repeat(const Node& module, Node& block, const Effects& effects) {
  Node* call = find_call(block, effects);
  const auto is_another = [&](const Node& node) {
    return &node != call->children.data() && may_seed(node, effects);
  };
  if (call == nullptr || has_node(module, is_another)) return false;

  call->children.pop_back();
  return true;
}

}  // namespace statesum
