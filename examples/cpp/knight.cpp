// The chance that a knight that starts in the middle of the board is still on it after some random moves.
#include <statesum/native.h>

#include <array>
#include <iostream>

namespace {

struct Knight {
  struct State {
    int row;
    int col;
  };

  int side;
  int moves;

  State start() const { return {side / 2, side / 2}; }
  int steps() const { return moves; }
  static bool outcome(State /*square*/) { return true; }

  void step(State square, statesum::Moves<State>& next) const {
    constexpr std::array<State, 8> kJumps = {
        {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}};
    for (const State jump : kJumps) {
      const State target = {square.row + jump.row, square.col + jump.col};
      if (0 <= target.row && target.row < side && 0 <= target.col && target.col < side) {
        next.to(target, {.chance = {1, 8}});
      } else {
        next.end(false, {.chance = {1, 8}});
      }
    }
  }
};

}  // namespace

int main(int count, char** arguments) try {
  const Knight knight = {count > 1 ? std::stoi(arguments[1]) : 8, count > 2 ? std::stoi(arguments[2]) : 10};
  const statesum::Answer answer = statesum::ask(knight, statesum::Question::prob, {.floating = true});
  std::cout << answer.number->decimal << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
