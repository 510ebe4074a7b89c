// Sets whose members depend on draws, and texts that are joined from many. What is asked of them is worked
// out member by member, or letter by letter.
#pragma once

#include "lattice/paths/natives.h"
#include "program/containers/compare.h"
#include "program/values/numeric.h"

namespace statesum::lattice {

// Both give nothing unless the operands are sets, of which one has members that may be absent.
std::optional<Value> compare_sets(Session& session, const Path& path, Comparison comparison, Value left,
                                  Value right);
std::optional<Record> combine_sets(Session& session, const Path& path, Operator operation, Value left,
                                   Value right);

// A *text* is a record of the type `string`, whose items are its pieces. Nothing if they are few.
std::optional<Value> join_text(Session& session, Path& path, Value separator, Value pieces);

// Whether a text, or a list whose items may be absent, equals that constant. Nothing for other operands.
std::optional<Value> match_whole(Session& session, const Path& path, Value sequence, Value wanted);

// Whether it is a text whose pieces are all there and are one letter each, so that they are its items.
bool has_letters(Session& session, const Path& path, Value value);

Value text_contains(Session& session, const Path& path, Value text, Value wanted);
Value count_in_text(Session& session, const Path& path, Value text, Value wanted);

}  // namespace statesum::lattice
