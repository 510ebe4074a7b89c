// The ways to answer a query, as an ordered list. Each may decline, and the last never does.
#pragma once

#include <memory>

#include "program/model/method.h"
#include "questions/routes/inquiry.h"

namespace statesum {

struct ChosenRoute {
  std::shared_ptr<Instance> instance;
  std::shared_ptr<Method> method;  // it refers to the instance, and goes first
  std::string obstacle;            // why the model's lattice is drawn cell by cell, if it is
};

// `fresh` is an instance at these parameters that has not run. The query must outlive the method. Without one
// it can only explain.
ChosenRoute choose_route(const Inquiry& inquiry, const Parameters& parameters, const Query* query,
                         std::unique_ptr<Instance> fresh);

}  // namespace statesum
