#pragma once

#include "analysis/book/book.h"
#include "nn/evaluator.h"
#include "solver/proof/proof_file.h"

// Each of these adds all of it or nothing, and doing it again changes nothing. Other rules are a
// user error, and so is a book that is being built.
namespace ninuki {

// What was news to the book.
struct Merged {
  int64_t positions = 0;
  int64_t games = 0;
  int64_t notes = 0;
};

// analysis/book/trimming.h says which positions are left out, to keep to `most_positions`.
Merged merge_book(Book& book, Book& other, const Network& network,
                  std::optional<int64_t> most_positions);
// Adds the proof's main lines, as proved. It trusts the proof.
Merged merge_proof(Book& book, const PositionProof& proof, const Network& network);

}  // namespace ninuki
