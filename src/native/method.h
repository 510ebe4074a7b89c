// Answers a model that is a C++ type.
#pragma once

#include <memory>

#include <statesum/native.h>

#include "program/model/method.h"
#include "program/values/store.h"

namespace statesum::native {

// All three must outlive the method. Outcomes are values of the store.
std::unique_ptr<Method> make_method(detail::ErasedModel& model, const Query& query, Store& store);

}  // namespace statesum::native
