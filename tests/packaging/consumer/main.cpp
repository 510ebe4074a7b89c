// Prints the chance of success of the model in a file.
#include <statesum/native.h>
#include <statesum/statesum.h>

#include <iostream>

int main(int count, char** arguments) {
  if (count != 2) {
    std::cerr << "usage: consumer FILE\n";
    return 2;
  }

  const statesum::Model model = statesum::Model::from_file(arguments[1]);
  std::cout << model.ask(statesum::Question::prob).number->exact << '\n';
}
