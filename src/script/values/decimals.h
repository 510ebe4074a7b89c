// A script shows its fractions as Python shows floats, unless it uses `Fraction`.
#pragma once

#include <string>
#include "program/library/program.h"

namespace statesum::script {

std::string decimal_text(const Store& store, Value number);

// A Type::figure for a fraction or a real. Any other value is given back.
Value in_decimals(Store& store, const Program& program, Value value);

inline Value make_figure(Store& store, Value number, std::string_view text) {
  return store.constant(Type::figure, std::array{number, store.string(text)});
}

}  // namespace statesum::script
