#include "lattice/graphs/linked_draws.h"

#include <algorithm>

#include "base/collections.h"
#include "elimination/path_order.h"
#include "lattice/graphs/rows.h"
#include "lattice/terms/declined.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

using elimination::Net;

uint32_t number_of(const Trace& trace, Value unknown) {
  const auto term_of = [](const Trace::Unknown& each) { return index_of(each.term); };
  return std::ranges::lower_bound(trace.unknowns, index_of(unknown), {}, term_of) - trace.unknowns.begin();
}

void add_vertices(const Trace& trace, const Trace::Linkage& linkage, std::vector<Net>& nets) {
  const size_t first = nets.size();
  nets.resize(first + linkage.network->vertices.size());
  for (size_t index = 0; index < linkage.kept.size(); ++index) {
    if (!is_term(linkage.kept[index])) continue;
    const sweep::Network::Link& link = linkage.network->links[index];
    for (const uint32_t end : {link.a, link.b})
      nets[first + end].push_back(number_of(trace, linkage.kept[index]));
  }
}

// A draw belongs with those that its law reads, if they are few.
void add_laws(const Trace& trace, std::vector<Net>& nets) {
  constexpr size_t kMostTerms = 64;
  for (const Trace::Unknown& unknown : trace.unknowns) {
    Net net;
    Values pending = {unknown.term, unknown.law};
    for (size_t seen = 0; !pending.empty() && seen < kMostTerms; ++seen) {
      const Value next = take_last(pending);
      if (trace.terms.is(next, Term::Kind::unknown)) net.push_back(number_of(trace, next));
      if (is_term(next)) std::ranges::copy(trace.terms[next].operands, std::back_inserter(pending));
    }
    if (pending.empty()) nets.push_back(std::move(net));
  }
}

// A vertex is there from its first link on, and a link that is always kept once both its ends are.
void place_vertices(sweep::Network& network) {
  constexpr uint32_t kUnplaced = ~uint32_t{0};
  for (sweep::Network::Vertex& vertex : network.vertices) vertex.cell = kUnplaced;
  for (const sweep::Network::Link& link : network.links) {
    if (link.when == sweep::Network::kAlways) continue;
    for (const uint32_t end : {link.a, link.b})
      network.vertices[end].cell = std::min(network.vertices[end].cell, link.cell);
  }

  // The two ends of a contact are the first slots of every state.
  if (network.count == sweep::Network::Count::contact)
    network.vertices[0].cell = network.vertices[1].cell = 0;
  for (sweep::Network::Vertex& vertex : network.vertices)
    vertex.cell = vertex.cell == kUnplaced ? 0 : vertex.cell;
  for (sweep::Network::Link& link : network.links) {
    if (link.when == sweep::Network::kAlways)
      link.cell = std::max(network.vertices[link.a].cell, network.vertices[link.b].cell);
  }
}

}  // namespace

Layout line_up(Trace& trace, bool is_backwards) {
  if (!trace.deals.empty() || !trace.sortings.empty())
    throw Declined{"connections are not followed together with a shuffle or a sorted list of draws"};
  if (trace.unknowns.empty()) throw Declined{"nothing is drawn"};
  for (const Trace::Unknown& unknown : trace.unknowns) {
    if (trace.gates->values(unknown.term).size() > kMostChoicesInLayout)
      throw Declined{"connections are not followed together with so wide a draw", unknown.span};
  }

  std::vector<Net> nets;
  for (const Trace::Linkage& linkage : trace.linkages) add_vertices(trace, linkage, nets);
  for (const Support& support : small_supports(trace)) nets.emplace_back(support.begin(), support.end());
  add_laws(trace, nets);
  for (Net& net : nets) {
    std::ranges::sort(net);
    net.erase(std::ranges::unique(net).begin(), net.end());
  }

  const auto count = static_cast<uint32_t>(trace.unknowns.size());
  const Values& kept = trace.linkages[0].kept;
  const auto link = std::ranges::find_if(kept, is_term);
  Layout layout = {{{.rows = count, .cols = 1}},
                   std::vector<uint32_t>(count),
                   trace.unknowns[link == kept.end() ? 0 : number_of(trace, *link)].span};
  uint32_t cell = 0;
  for (const uint32_t unknown : elimination::path_order(count, std::move(nets), trace.terms.store().budget()))
    layout.cells[unknown] = is_backwards ? count - ++cell : cell++;
  return layout;
}

void place_networks(Trace& trace, const Layout& layout, const std::vector<Values>& options) {
  for (const auto& [network, kept] : trace.linkages) {
    for (size_t index = 0; index < kept.size(); ++index) {
      if (!is_term(kept[index])) continue;
      const uint32_t unknown = number_of(trace, kept[index]);
      network->links[index].cell = layout.cells[unknown];
      network->links[index].when = network->choice_sets.size();
      network->choice_sets.push_back(mapped(options[unknown], [](Value option) { return option == kOne; }));
    }
    place_vertices(*network);
  }
}

}  // namespace statesum::lattice
