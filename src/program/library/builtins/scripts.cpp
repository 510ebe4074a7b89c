// What prelude/samples.py and prelude/script.py need. Those without a function are served under script/.
#include "program/library/builtins/groups.h"

namespace statesum {

Builtins script_builtins() {
  return {
      {"samples._begin_trial", ""},
      {"samples._leave_trial", ""},
      {"samples._is_driving", ""},
      {"samples._holds_estimates", "value:nothing"},
      {"samples._limits_in", "value:nothing"},
      {"samples._ranking", "source:nothing items:nothing ranks:nothing"},
      {"samples._passes_of", "sample:nothing"},
      {"samples._items_in", "sample:nothing index:nothing"},
      {"samples._depends_on_draws", ""},
      {"samples._known_histogram", "sample:nothing"},
      {"samples._keep_histogram", "sample:nothing histogram:nothing"},
      {"samples._is_listing", "value:nothing"},
      {"samples._listed", "histogram:nothing"},
      {"samples._is_endless", "histogram:nothing"},
      {"samples._like", "histogram:nothing items:nothing"},
      {"samples._quantile", "histogram:nothing length:nothing share slack"},
      {"samples._extreme_key", "histogram:nothing total:nothing largest"},
      {"samples._one_item", "mean:nothing"},
      {"samples._sum_of_squares", "total:nothing"},
      {"samples._scramble", "list:nothing"},
      {"samples._is_sample", "value:nothing",
       [](const Call& call) {
         const Value list = call[0].is(Type::array) ? call.store.items(call[0])[0] : call[0];
         return Value::boolean(list.is(Type::sample));
       }},
      {"samples._stands_for_number", "value:nothing",
       [](const Call& call) {
         const Type type = call[0].type();
         return Value::boolean(type == Type::statistic || type == Type::tally || type == Type::increment ||
                               type == Type::index);
       }},
      {"samples._increment_of", "value:nothing",
       [](const Call& call) {
         return call[0].is(Type::increment) ? call.store.items(call[0])[1]
                : call[0].is(Type::tally)   ? kZero
                                            : Value::none();
       }},

      {"script._shown", "value:nothing"},
      {"script._shown_items", "items:nothing"},
      {"script._reported", "text:nothing"},
      {"script._write", "text:nothing file:nothing"},
      {"script._input", "prompt:nothing"},
      {"script._watched", "value:nothing"},
      {"script._end_watch", ""},
  };
}

}  // namespace statesum
