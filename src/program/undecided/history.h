// Lists and strings that only grow, of which a state keeps just what is read.
//
// A history begins by keeping nothing at all. Each way of reading it asks for one more part: its length, its
// sum, its last few items, how often it holds a value, its text when joined. Lengths, sums and counts are
// counters, so a list of a million results that is only averaged costs what `total += result` does. Any other
// use asks for the whole list back.
//
// Its tag names its HistoryRule. Its items are the parts in the order of `HistoryPlace`, unbound where they
// are not kept, then the counts, then the tail: some items of a list, or one string. One of Flavor::tallied
// has been worked out from another, and holds value, count, value, count... One of Flavor::sealed is a
// tuple or a sorted copy of another. It can be shown to a player, and any other use asks for the list back.
#pragma once

#include <optional>
#include <string_view>

#include "program/operations/runtime.h"

namespace statesum {

enum HistoryPlace : size_t {
  kLengthPlace,
  kSumPlace,
  kMembersPlace,
  kLargestPlace,
  kSmallestPlace,
  kTextPlace,   // the history of the string that the items would be joined to
  kKindsPlace,  // a tuple with each distinct item once, by their bits
  kFirstCountPlace
};

// A list's history has the list's tag. A string's has this, for the variable that it is added to.
constexpr uint32_t history_tag_of_text(CounterId variable) {
  return variable | 1U << 31;
}

// This is the tag of a list's items, joined.
constexpr uint32_t history_tag_of_joined(uint32_t list_tag) {
  return list_tag | 1U << 30;
}

inline bool may_be_forgotten(const Guesses& guesses, uint32_t tag) {
  return guesses.forgets_lists && tag != 0 && !guesses.history(tag).keeps(HistoryRule::Part::everything);
}

// Whether no card has gone into it face down.
bool has_seen_all_items(const Guesses& guesses, const Object& history);

// In a game, where no bold guess would serve it, such a list is kept whole until its cards are turned.
bool waits_for_cards(const Guesses& guesses, const Object& list);
bool has_list_waiting_for_cards(Runtime& runtime);

Object history_of_list(Runtime& runtime, const Object& list);
Value history_of_text(Runtime& runtime, Value text, uint32_t tag);

// The counter that an item of a history is, if it is one.
std::optional<CounterId> counter_at(const Guesses& guesses, const Object& history, size_t place);

// For a run that has failed: throws if it may have been going through values that its history does not hold.
void expect_no_histogram(Store& store);

// Each of these gives a result or a signal, or throws WrongGuess.
Value history_copy(Runtime& runtime, Value history);
Value history_kinds(Runtime& runtime, Value history);  // a scrambled list
Value history_length(Runtime& runtime, Value history);
Value history_append(Runtime& runtime, Value history, Value item);
Value history_extend(Runtime& runtime, Value history,
                     Value items);  // a string is not changed: it gives a new one
Value history_item(Runtime& runtime, Value history, Value index);
Value history_holds(Runtime& runtime, Value history, Value item);

// A built-in whose argument at `position` is a history.
Value call_on_history(Runtime& runtime, std::string_view name, std::span<Value> arguments, size_t position);

}  // namespace statesum
