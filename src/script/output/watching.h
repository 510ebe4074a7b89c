// The mean of any number that a script shows, from all the runs of the script up to there.
//
// It serves whatever has no rule in terms of trials. The script is sliced for that one expression, and is
// then a model like any other.
#pragma once

#include <map>
#include <tuple>
#include "script/estimates/estimates.h"

namespace statesum::script {

// What an expression holds one time that it is shown, in all runs.
struct Watched {
  enum class Kind : uint8_t { unseen, number, list, tuple, dict, other };

  Kind kind = Kind::unseen;
  std::vector<Watched> items;
  std::vector<std::string> keys;  // of a dict, as Python writes them

  Quantity mean;
  std::optional<Noise> noise;
};

class Watching {
 public:
  // The inputs are those that the script has been given so far.
  Watching(Estimates& estimates, const ModelFile& file, const Settings& settings,
           const std::vector<std::string>& inputs)
      : estimates_(estimates), file_(file), settings_(settings), inputs_(inputs) {}

  // `time` counts from 0. Throws a Failure.
  const Watched& watch(Span expression, size_t time);

 private:
  void solve(Span expression, size_t first, std::vector<Watched>& times);

  Estimates& estimates_;
  const ModelFile& file_;
  const Settings& settings_;
  const std::vector<std::string>& inputs_;
  std::map<std::tuple<const SourceFile*, uint32_t, uint32_t, size_t>, Watched> known_;
};

}  // namespace statesum::script
