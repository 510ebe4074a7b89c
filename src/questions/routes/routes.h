// The ways to answer a query, as an ordered list. Each may decline, and the last never does.
#pragma once

#include <memory>

#include "lattice/terms/declined.h"
#include "program/model/method.h"
#include "questions/routes/inquiry.h"

namespace statesum {

struct ChosenRoute {
  std::shared_ptr<Instance> instance;
  std::shared_ptr<Method> method;  // it refers to the instance, and goes first
  std::string obstacle;            // why the model's lattice is drawn cell by cell, if it is
  bool is_machine = false;         // which the tracer may then race; see racing.h
};

// `what` is the start of the sentence. The file of the line in the way must still exist.
std::string describe(std::string_view what, const lattice::Declined& declined);

// `fresh` is an instance at these parameters that has not run. The query must outlive the method. Without one
// it can only explain.
ChosenRoute choose_route(const Inquiry& inquiry, const Parameters& parameters, const Query* query,
                         std::unique_ptr<Instance> fresh);

}  // namespace statesum
