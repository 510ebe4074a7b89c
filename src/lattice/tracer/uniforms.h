// The results of random() and uniform(), as the machine has them: `scale * u + offset`.
//
// Such a value is a record of its pool, its scale and its offset. The pool holds the interval that u is known
// to lie in, as a term. A comparison draws which piece of that interval u lies in.
#pragma once

#include "lattice/tracer/draws.h"
#include "program/containers/compare.h"

namespace statesum::lattice {

// The methods throw what those of Operators do. Whatever is not a shift, a scaling or a cut is declined.
class Uniforms {
 public:
  Uniforms(Session& session, Draws& draws) : session_(session), terms_(session.terms), draws_(draws) {}

  bool is_uniform(const Path& path, Value value) const { return session_.holds(path, value, Type::uniform); }

  Value draw(Path& path, Value from, Value to);

  // One of the operands is a uniform.
  Value binary(Path& path, Operator operation, Value left, Value right);
  Value compare(Path& path, Comparison comparison, Value left, Value right);

  Value cut(Path& path, Value uniform, ToInteger cut);

  // The same number, as one of numpy's or as one of Python's.
  Value as_numpy(Path& path, Value uniform, bool is_numpy);
  bool is_numpy(const Path& path, Value uniform) const {
    return session_.record(path, uniform).extra == kTrue;
  }

 private:
  struct Affine {
    Value pool;  // unbound for an ordinary number
    Value scale;
    Value offset;
    bool is_numpy = false;
  };

  Affine affine_of(const Path& path, Value value);
  Affine combined(const Path& path, Operator operation, Value left, Value right);
  Value value_of(Path& path, const Affine& affine);
  int sign_of_scale(const Affine& affine);
  Value draw_piece(Path& path, Value pool, Value cuts);

  Session& session_;
  Terms& terms_;
  Draws& draws_;
};

}  // namespace statesum::lattice
