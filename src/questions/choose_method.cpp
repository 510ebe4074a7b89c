#include "questions/choose_method.h"

#include "process/process_method.h"

namespace statesum {

ChosenMethod choose_method(const InstanceFactory& make_instance, const Query* query) {
  ChosenMethod chosen = {make_instance(), nullptr};
  chosen.method = make_process_method(*chosen.instance, query);
  return chosen;
}

}  // namespace statesum
