#include "report/svg/placement.h"

#include <algorithm>
#include <cmath>

namespace statesum::report {
namespace {

using Distances = std::vector<std::vector<double>>;

// In links, breadth first. Parts that no path joins are a little further apart than any others.
Distances all_distances(size_t vertices, const std::vector<std::pair<uint32_t, uint32_t>>& links) {
  std::vector<std::vector<uint32_t>> neighbors(vertices);
  for (const auto& [a, b] : links) {
    neighbors[a].push_back(b);
    neighbors[b].push_back(a);
  }

  Distances distances(vertices, std::vector<double>(vertices, -1));
  double longest = 0;
  for (uint32_t start = 0; start < vertices; ++start) {
    std::vector<double>& row = distances[start];
    row[start] = 0;
    std::vector<uint32_t> queue = {start};
    for (size_t next = 0; next < queue.size(); ++next) {
      for (const uint32_t other : neighbors[queue[next]]) {
        if (row[other] >= 0) continue;
        longest = std::max(longest, row[other] = row[queue[next]] + 1);
        queue.push_back(other);
      }
    }
  }
  for (std::vector<double>& row : distances) std::ranges::replace(row, -1, longest + 1);
  return distances;
}

// Each axis runs between two vertices that are far apart. A small spiral parts those that would coincide.
std::vector<CanvasPoint> first_places(const Distances& distances) {
  const auto farthest = [&](auto measure) {
    size_t best = 0;
    for (size_t vertex = 0; vertex < distances.size(); ++vertex)
      best = measure(vertex) > measure(best) ? vertex : best;
    return distances[best];
  };
  const std::vector<double> west = farthest([&](size_t vertex) { return distances[0][vertex]; });
  const std::vector<double> east = farthest([&](size_t vertex) { return west[vertex]; });
  const std::vector<double> north = farthest([&](size_t vertex) { return west[vertex] * east[vertex]; });
  const std::vector<double> south =
      farthest([&](size_t vertex) { return north[vertex] * west[vertex] * east[vertex]; });

  std::vector<CanvasPoint> places;
  for (size_t vertex = 0; vertex < distances.size(); ++vertex) {
    const auto angle = static_cast<double>(vertex);
    places.push_back({(west[vertex] - east[vertex] + std::cos(angle) / 4) / 2,
                      (north[vertex] - south[vertex] + std::sin(angle) / 4) / 2});
  }
  return places;
}

// The weighted mean of the places at which each other vertex would have it.
CanvasPoint better_place(CanvasPoint own, const std::vector<double>& distances,
                         const std::vector<CanvasPoint>& places) {
  CanvasPoint sum;
  double weights = 0;
  for (size_t other = 0; other < places.size(); ++other) {
    const CanvasPoint away = {own.x - places[other].x, own.y - places[other].y};
    const double length = std::sqrt(away.x * away.x + away.y * away.y);
    if (distances[other] == 0 || length == 0) continue;
    const double weight = 1 / (distances[other] * distances[other]);
    sum.x += weight * (places[other].x + distances[other] * away.x / length);
    sum.y += weight * (places[other].y + distances[other] * away.y / length);
    weights += weight;
  }
  return weights == 0 ? own : CanvasPoint{sum.x / weights, sum.y / weights};
}

}  // namespace

std::vector<CanvasPoint> place_vertices(size_t vertices,
                                        const std::vector<std::pair<uint32_t, uint32_t>>& links) {
  constexpr int kRounds = 100;
  if (vertices == 0) return {};
  const Distances distances = all_distances(vertices, links);
  std::vector<CanvasPoint> places = first_places(distances);
  for (int round = 0; round < kRounds; ++round) {
    for (size_t vertex = 0; vertex < vertices; ++vertex)
      places[vertex] = better_place(places[vertex], distances[vertex], places);
  }

  const auto [left, right] = std::ranges::minmax(places, {}, &CanvasPoint::x);
  const auto [top, bottom] = std::ranges::minmax(places, {}, &CanvasPoint::y);
  const double side = std::max({right.x - left.x, bottom.y - top.y, 2.0});
  for (CanvasPoint& place : places) place = {(place.x - left.x) / side, (place.y - top.y) / side};
  return places;
}

}  // namespace statesum::report
