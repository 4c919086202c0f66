// Runs a Ninuki model from C++: evaluate MODEL.safetensors "POSITION".
// It prints the value, then the logit of each legal move.
#include <iostream>

#include "core/notation.h"
#include "nn/network.h"

int main(int argc, char** argv) try {
  using namespace ninuki;
  if (argc != 3) throw std::invalid_argument("usage: evaluate MODEL.safetensors \"POSITION\"");
  const Model model = Model::load(argv[1]);
  const Board board(model.rules, parse_position(argv[2], model.rules.size));

  Evaluation evaluation;
  make_network(model, Arithmetic::kFloat)->make_evaluator()->evaluate_one(board, evaluation);
  const auto logits = evaluation.all_logits();
  std::cout << "value " << evaluation.value << '\n';
  for (const Point move : board.legal_moves()) {
    std::cout << to_string(move) << ' ' << logits[move.index()] << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
