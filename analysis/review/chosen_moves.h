#pragma once

#include <span>

#include "mcts/engine.h"

namespace ninuki {

// The move with the value and line that an analysis of the position after it gives.
AnalyzedMove move_leading_to(Point move, const Analysis& after);
// Like Engine::analyze, but the game may be over.
Analysis analyze_any(Engine& engine, const Board& board, const Limits& limits,
                     const AnalysisOptions& options = {});

// Gives each move a search of its own, with an equal share of the limits. The best comes first. A
// move that is illegal or named twice is a user error.
Analysis analyze_moves(Engine& engine, const Board& board, std::span<const Point> moves,
                       Limits limits);

}  // namespace ninuki
