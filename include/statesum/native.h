// Models that are written as C++ types. docs/cpp.md has an example.
#pragma once

#include <statesum/statesum.h>

#include <concepts>
#include <cstring>
#include <type_traits>
#include <unordered_map>

namespace statesum {

// It need not be in lowest terms.
struct Fraction {
  constexpr Fraction(int64_t top = 0, int64_t bottom = 1) : numerator(top), denominator(bottom) {}

  // 0.1 is not one tenth, and would be cut to 0 here.
  template <std::floating_point Real>
  Fraction(Real) = delete;

  int64_t numerator;
  int64_t denominator;

  bool operator==(const Fraction&) const = default;
};

struct Move {
  Fraction chance = 1;        // of each of its runs; at least 0
  uint64_t multiplicity = 1;  // how many runs it stands for
  Fraction reward = 0;        // is added to the outcome

  bool operator==(const Move&) const = default;
};

// Nothing in this namespace is part of the interface.
namespace detail {

// What follows a batch of states.
struct Successors {
  enum class Kind : uint8_t { state, number, truth, dropped };

  struct Item {
    Kind kind;
    Move move;
    Fraction outcome;
  };

  std::vector<Item> items;
  std::vector<char> states;  // the bytes of those items that are states
  std::vector<size_t> ends;  // for each state of the batch, where its items end
};

// A model whose states are strings of bytes, all of one length.
class ErasedModel {
 public:
  virtual ~ErasedModel() = default;

  virtual std::string start() = 0;
  virtual std::optional<uint64_t> steps() const = 0;
  virtual void step(std::span<const char* const> states, Successors& out) = 0;

  // Gives each state its one end, once the steps are used up.
  virtual void finish(std::span<const char* const> states, Successors& out) = 0;
};

Answer ask(ErasedModel& model, Question question, const Options& options);

// Equal states have equal bytes, so the bytes can be compared and hashed in their place.
template <class State>
concept PlainState = std::has_unique_object_representations_v<State> && std::default_initializable<State> &&
                     !requires(const State& state) { std::hash<State>()(state); };

template <class State>
concept HashedState =
    std::equality_comparable<State> && requires(const State& state) { std::hash<State>()(state); };

// Any state that has a hash of its own is numbered here, and its number is its bytes.
template <class State>
class Codec {
 public:
  void write(const State& state, std::vector<char>& bytes) {
    const auto [entry, is_new] = numbers_.try_emplace(state, states_.size());
    if (is_new) states_.push_back(&entry->first);

    const auto* number = reinterpret_cast<const char*>(&entry->second);
    bytes.insert(bytes.end(), number, number + sizeof(uint64_t));
  }

  const State& read(const char* bytes) const {
    uint64_t number = 0;
    std::memcpy(&number, bytes, sizeof number);
    return *states_[number];
  }

 private:
  std::unordered_map<State, uint64_t> numbers_;
  std::vector<const State*> states_;
};

template <class State>
  requires PlainState<State> || std::integral<State>
class Codec<State> {
 public:
  static void write(const State& state, std::vector<char>& bytes) {
    const auto* first = reinterpret_cast<const char*>(&state);
    bytes.insert(bytes.end(), first, first + sizeof(State));
  }

  static State read(const char* bytes) {
    State state;
    std::memcpy(static_cast<void*>(&state), bytes, sizeof(State));
    return state;
  }
};

}  // namespace detail

// Takes what may follow one state.
template <class State>
class Moves {
 public:
  Moves(detail::Codec<State>& codec, detail::Successors& out) : codec_(codec), out_(out) {}

  void to(const State& next, const Move& move = {}) {
    codec_.write(next, out_.states);
    out_.items.push_back({Kind::state, move, 0});
  }

  // Ends the run. Its outcome is this plus all its rewards.
  void end(Fraction outcome, const Move& move = {}) { out_.items.push_back({Kind::number, move, outcome}); }

  template <std::same_as<bool> Truth>
  void end(Truth outcome, const Move& move = {}) {
    out_.items.push_back({Kind::truth, move, outcome ? 1 : 0});
  }

  // Drops the run, as a `require` that fails does. So does a state without moves.
  void drop(const Move& move = {}) { out_.items.push_back({Kind::dropped, move, 0}); }

 private:
  using Kind = detail::Successors::Kind;

  detail::Codec<State>& codec_;
  detail::Successors& out_;
};

// A state has `==` and a `std::hash`, or else is plain data without padding, which is compared by its bytes.
template <class Type, class State = typename Type::State>
concept NativeModel = (detail::PlainState<State> || detail::HashedState<State>) &&
                      requires(const Type& model, const State& state, Moves<State>& moves) {
                        { model.start() } -> std::convertible_to<State>;
                        model.step(state, moves);
                      };

namespace detail {

template <NativeModel Type>
class Eraser final : public ErasedModel {
 public:
  explicit Eraser(const Type& model) : model_(model) {}

  std::string start() override {
    std::vector<char> bytes;
    codec_.write(model_.start(), bytes);
    return {bytes.begin(), bytes.end()};
  }

  std::optional<uint64_t> steps() const override {
    if constexpr (kHasSteps) {
      if (std::cmp_less(model_.steps(), 0)) throw Error(Error::Kind::fault, "error: steps() is negative");
      return model_.steps();
    }
    return std::nullopt;
  }

  void step(std::span<const char* const> states, Successors& out) override {
    Moves<State> moves(codec_, out);
    for (const char* bytes : states) {
      model_.step(codec_.read(bytes), moves);
      out.ends.push_back(out.items.size());
    }
  }

  void finish([[maybe_unused]] std::span<const char* const> states,
              [[maybe_unused]] Successors& out) override {
    if constexpr (kHasSteps) {
      Moves<State> moves(codec_, out);
      for (const char* bytes : states) {
        moves.end(model_.outcome(codec_.read(bytes)));
        out.ends.push_back(out.items.size());
      }
    }
  }

 private:
  using State = typename Type::State;

  static constexpr bool kHasSteps = requires(const Type& model) { model.steps(); };

  const Type& model_;
  Codec<State> codec_;
};

}  // namespace detail

// A model may also have `steps()` and `outcome(state)`. A run that has not ended after that many steps then
// ends with that outcome. The count is no part of the state, so each state is stepped once, however many
// there are.
//
// Throws an Error, or whatever the model throws.
template <NativeModel Type>
Answer ask(const Type& model, Question question, const Options& options = {}) {
  detail::Eraser<Type> erased(model);
  return detail::ask(erased, question, options);
}

}  // namespace statesum
