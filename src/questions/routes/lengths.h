// A model at every value of a parameter that is a length.
#pragma once

#include "program/model/progression.h"
#include "questions/routes/inquiry.h"

namespace statesum {

class Lengths {
 public:
  // The query must outlive it. Throws NotALength, or the Failure that some length meets.
  Lengths(const Inquiry& inquiry, const Parameters& parameters, const std::string& name, const Query& query,
          uint64_t most_edges = UINT64_MAX);

  // Whether the question has such a shortcut.
  static bool may_serve(const Inquiry& inquiry, const Query& query);

  // Nothing unless it has, and it can be proved for this model. See Length for `most_edges`.
  static std::optional<Lengths> attempt(const Inquiry& inquiry, const Parameters& parameters,
                                        const std::string& name, const Query& query, uint64_t most_edges);

  // Shorter lengths than this must be solved one by one.
  int64_t first() const { return progressions_[0]->first; }

  const Progressions& progressions() const { return progressions_; }

  // Whether another parameter's default is worked out from the length, so that a progression's is not the one
  // to show.
  bool sets_defaults() const { return sets_defaults_; }

  // A method that answers for this length, until the next call.
  Progression& at(const Integer& length);

 private:
  Progressions progressions_;
  bool sets_defaults_ = false;
};

}  // namespace statesum
