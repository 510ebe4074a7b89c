// One answer in each form of output. Every text ends with a line end.
#pragma once

#include <string>

#include "report/terminal.h"
#include "statesum/script.h"
#include "statesum/statesum.h"

namespace statesum::report {

std::string as_text(const Answer& answer, const Screen& screen = {});

// Without the heading, and with one form of each number.
std::string as_bare_text(const Answer& answer);

std::string as_json(const Answer& answer);
std::string as_json(const Error& error);

// A script's line, with its estimates beside it, or below it if they are many.
std::string as_text(const PrintedLine& line);
std::string as_json(const Printout& printout);

std::string csv_line(const std::vector<std::string>& cells);

// The columns depend only on the question, the parameters' names and whether there is a modulus, so one
// heading serves a whole range.
std::string csv_heading(const Answer& answer, bool modular);
std::string as_csv(const Answer& answer, bool modular);

// All its tables as one, with a heading. A number has two columns, for the ends of its range.
std::string policy_as_csv(const Answer& answer);

}  // namespace statesum::report
