// Numbers as checkpoints store them and ranks send them. Nothing is lost on the way.
#pragma once

#include "base/record.h"
#include "numbers/quantity.h"

namespace statesum {

// The number must be finite.
void write_quantity(RecordWriter& record, const Quantity& number);
Quantity read_quantity(RecordReader& record);

}  // namespace statesum
