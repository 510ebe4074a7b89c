// From totals over runs to the numbers that answer a question.
#pragma once

#include <optional>
#include <string>

#include "program/model/method.h"
#include "program/values/store.h"

namespace statesum {

using Chances = std::vector<std::pair<std::string, Quantity>>;  // by outcome, as Python would write it

struct Results {
  std::optional<Quantity> number;
  std::vector<Quantity> parts;
  Chances outcomes;
  std::optional<Quantity> rest;
  std::optional<Quantity> unfinished;
  std::optional<Quantity> runs;
  std::vector<std::vector<Chances>> cells;

  struct Link {
    std::string from;
    std::string to;
    Quantity chance;
  };
  std::vector<Link> links;
};

// `top` keeps only that many of the likeliest outcomes. Throws NoInverse where residues cannot be ranked or
// divided.
Results work_out(Store& store, const Query& query, const Totals& totals, std::optional<uint64_t> top);

}  // namespace statesum
