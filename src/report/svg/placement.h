// Places the vertices of a graph in the plane, by stress majorization.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "report/svg/svg.h"

namespace statesum::report {

// Within the unit square, so that distances are near those along the links. It takes time in the square of
// the vertices.
std::vector<CanvasPoint> place_vertices(size_t vertices,
                                        const std::vector<std::pair<uint32_t, uint32_t>>& links);

}  // namespace statesum::report
