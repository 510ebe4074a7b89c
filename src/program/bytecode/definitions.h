// Definitions and uses: which instructions may have written a register, and which may read what one writes.
// Each question is a search of its own, in time linear in the code, since the optimizer asks few.
#pragma once

#include <optional>
#include <set>

#include "program/bytecode/control_flow.h"

namespace statesum {

// Nothing if there may be several, or none.
std::optional<uint32_t> only_definition(const ControlFlow& flow, uint32_t pc, Operand operand);

// Of the value that the instruction writes to its `to`, in ascending order.
std::vector<uint32_t> uses_of(const ControlFlow& flow, uint32_t definition);

// The instructions of the region that read or write the register.
std::vector<uint32_t> readers_in(const Code& code, Region region, Operand reg);
std::vector<uint32_t> writers_in(const Code& code, Region region, Operand reg);

// The items of the display `[a, b]` that the operand certainly is.
std::optional<std::vector<Operand>> list_display(const ControlFlow& flow, uint32_t pc, Operand operand);

// What the register has held, back to where its object was made.
struct Provenance {
  std::set<uint32_t> makers;

  // All that may have read the object since, each with the register that it was in. Moves that hand it on,
  // from a register that is not read again, are left out.
  std::set<std::pair<uint32_t, Operand>> readers;
};

// `x += y` and `x = x + y` count as readers. Nothing if the object may have come from outside the code.
std::optional<Provenance> provenance_of(const ControlFlow& flow, uint32_t pc, Operand reg);

}  // namespace statesum
