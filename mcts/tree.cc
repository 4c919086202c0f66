#include "mcts/tree.h"

#include <stdexcept>

#include "mcts/relaxed.h"

namespace ninuki {

Tree::Tree(size_t bytes)
    : capacity_(bytes / kUnit), memory_(std::make_unique_for_overwrite<Unit[]>(capacity_)) {}

uint32_t Tree::allocate(size_t bytes) {
  const auto units = static_cast<uint32_t>((bytes + kUnit - 1) / kUnit);
  const uint32_t id = used_.fetch_add(units, kRelaxed);
  if (id + units > capacity_) throw std::logic_error("the search overran its memory");
  return id;
}

uint32_t Tree::add_node() {
  const uint32_t id = allocate(sizeof(Node));
  new (address(id)) Node();
  return id;
}

Tree::Found Tree::find_or_add(uint64_t key) {
  if (key == 0) return {.id = add_node(), .is_new = true};
  uint32_t fresh = 0;
  std::atomic<uint32_t>* place = &first_shared_;
  for (uint64_t path = key;; path >>= 2) {
    uint32_t id = place->load(std::memory_order_acquire);
    if (id == 0) {
      if (fresh == 0) node(fresh = add_node()).key = key;
      if (place->compare_exchange_strong(id, fresh, std::memory_order_acq_rel))
        return {.id = fresh, .is_new = true};
    }
    if (node(id).key == key) return {.id = id, .is_new = false};
    place = &node(id).branches[path & 3];
  }
}

std::span<Edge> Tree::add_edges(Node& node, int count, bool is_complete) {
  const EdgeList list{.first = allocate(count * sizeof(Edge)),
                      .count = static_cast<uint16_t>(count),
                      .is_complete = is_complete};
  std::uninitialized_default_construct_n(edges(list).data(), count);
  node.edge_list.store(list, kRelaxed);
  return edges(list);
}

uint32_t Tree::copy_subtree(const Tree& from, const Node& original) {
  const auto [id, is_new] = find_or_add(original.key);
  if (!is_new) return id;
  Node& copy = node(id);
  copy.mean.store(original.mean, kRelaxed);
  copy.mean_square.store(original.mean_square, kRelaxed);
  copy.visits.store(original.visits, kRelaxed);
  copy.proof.store(original.proof, kRelaxed);
  copy.is_open.store(original.is_open, kRelaxed);
  copy.raw_value = original.raw_value;
  const EdgeList list = original.edge_list.load(kRelaxed);
  const std::span<Edge> originals = from.edges(list);
  const std::span<Edge> copies = add_edges(copy, list.count, list.is_complete);
  for (size_t i = 0; i < copies.size(); ++i) {
    copies[i].move = originals[i].move;
    copies[i].prior = originals[i].prior;
    copies[i].visits.store(originals[i].visits, kRelaxed);
    if (const Node* below = from.child(originals[i])) {
      copies[i].child.store(copy_subtree(from, *below), kRelaxed);
    }
  }
  return id;
}

}  // namespace ninuki
