#pragma once

#include <cstdint>
#include <span>

#include "base/random.h"
#include "core/board.h"

// A board and its moves as the numbers that networks take. docs/python.md describes them.
namespace ninuki::python {

inline constexpr size_t kPlanes = 5;

constexpr int action_of(Point point, int size) { return point.y() * size + point.x(); }
constexpr Point point_of(int action, int size) { return {action % size, action / size}; }

// A legal one, all as likely. The game must not be over.
int random_action(const Board& board, Random& random);

// kPlanes * size * size numbers.
void write_observation(const Board& board, std::span<int8_t> planes);
// One for each action.
void write_legal_mask(const Board& board, std::span<bool> mask);

}  // namespace ninuki::python
