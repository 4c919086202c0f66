#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/point.h"
#include "mcts/proof.h"

namespace ninuki {

// Only atomic fields change once a node is open, so threads share the tree without locks.
struct Edge {
  Point move;
  uint16_t prior = 0;                // A bfloat16 has the range that far moves' priors need.
  std::atomic<uint32_t> child = 0;   // 0 until the move is first tried.
  std::atomic<uint32_t> visits = 0;  // The child has more, if other moves lead to it too.

  float probability() const { return std::bit_cast<float>(uint32_t{prior} << 16); }
  void set_probability(float value) {
    prior = static_cast<uint16_t>((std::bit_cast<uint32_t>(value) + 0x8000) >> 16);
  }
};

// Where a node's edges lie. They go by falling prior, and PUCT keeps the tried ones first.
struct alignas(8) EdgeList {
  uint32_t first = 0;
  uint16_t count = 0;
  bool is_complete = false;  // Every move without an edge is known to lose.
};

// A position. Values and proofs are for its side to move.
struct Node {
  // Of the values at and below it, each move's weighed by its visits.
  std::atomic<float> mean = 0;
  std::atomic<float> mean_square = 0;
  std::atomic<uint32_t> visits = 0;
  std::atomic<uint16_t> in_flight = 0;  // Playouts that have passed through and not come back.
  std::atomic<Proof> proof;
  std::atomic<EdgeList> edge_list;    // Replaced whole, if the node is widened.
  std::atomic<bool> is_open = false;  // Set after its edges are.
  std::optional<float> raw_value;     // The network's own, unless tactics made that needless.
  // Shared nodes form a trie over their keys, which needs no locks, resizing or clearing.
  uint64_t key = 0;
  std::array<std::atomic<uint32_t>, 4> branches{};

  // Its proof's, or else the mean.
  float value() const {
    const Proof known = proof.load(std::memory_order_relaxed);
    return known.is_known() ? known.value() : mean.load(std::memory_order_relaxed);
  }
};

static_assert(sizeof(Edge) == 12 && sizeof(Node) == 64);

// A block of memory that nodes and edges are cut from, and named in by their offset.
class Tree {
 public:
  static constexpr size_t kUnit = 16;  // Of allocation; with it, 32 bits name 64 GB.

  // Pages that are never used cost nothing.
  explicit Tree(size_t bytes);

  void clear() {
    used_ = 1;
    first_shared_ = 0;
  }
  size_t bytes_used() const { return used_.load(std::memory_order_relaxed) * kUnit; }
  size_t bytes_free() const { return capacity_ * kUnit - bytes_used(); }

  // Any thread may add. The caller sees to it that there is room.
  uint32_t add_node();
  struct Found {
    uint32_t id;
    bool is_new;  // True for one caller only, who must open it.
  };
  // The one node that has this key. A key of 0 gives a new node that is not shared.
  Found find_or_add(uint64_t key);
  std::span<Edge> add_edges(Node& node, int count, bool is_complete);

  Node& node(uint32_t id) const { return *std::launder(reinterpret_cast<Node*>(address(id))); }
  std::span<Edge> edges(const EdgeList& list) const {
    return {reinterpret_cast<Edge*>(address(list.first)), list.count};
  }
  std::span<Edge> edges(const Node& node) const {
    return edges(node.edge_list.load(std::memory_order_acquire));
  }
  // Null if the move has not been tried.
  Node* child(const Edge& edge) const {
    const uint32_t id = edge.child.load(std::memory_order_acquire);
    return id == 0 ? nullptr : &node(id);
  }

  // For a move that has been tried.
  Node& tried_child(const Edge& edge) const {
    return node(edge.child.load(std::memory_order_acquire));
  }

  // Copies a node of another tree, with all below it, and each shared node once. No search may be
  // running in either.
  uint32_t copy_subtree(const Tree& from, const Node& original);

 private:
  struct alignas(kUnit) Unit {
    std::byte bytes[kUnit];
  };

  uint32_t allocate(size_t bytes);
  std::byte* address(uint32_t id) const { return memory_[id].bytes; }

  size_t capacity_;
  std::unique_ptr<Unit[]> memory_;
  std::atomic<uint32_t> first_shared_ = 0;
  alignas(64) std::atomic<uint32_t> used_ = 1;
};

}  // namespace ninuki
