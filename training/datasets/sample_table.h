#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/tensor_file.h"
#include "training/samples/samples.h"

namespace ninuki {

// Training samples as columns, which is how they are exported. docs/python.md describes each.
// Sample i has the entries from starts[i] up to starts[i + 1] of the policy and of the moves, and a
// point is row * size + column.
struct SampleTable {
  Rules rules;
  std::vector<int64_t> policy_starts = {0};
  std::vector<int64_t> move_starts = {0};
  std::vector<uint64_t> game_ids;
  std::vector<float> policy_shares;
  std::vector<float> value;
  std::vector<float> raw_value;
  std::vector<float> search_value;
  std::vector<float> move_priors;
  std::vector<float> move_values;
  std::vector<int32_t> game;
  std::vector<int32_t> move_visits;
  std::vector<int16_t> policy_points;
  std::vector<int16_t> move_points;
  std::vector<int16_t> played;
  std::vector<int8_t> stones;
  std::vector<int8_t> to_move;
  std::vector<int8_t> pairs;
  std::vector<int8_t> result;
  std::vector<int8_t> proved;

  size_t size() const { return value.size(); }
  // A sample for each of its searches, or for each move if it has none.
  void add(const StoredGame& stored, const TargetRecipe& recipe);

  // A sample that makes no sense is a user error that gives its number.
  Sample sample(size_t number) const;

  // The columns, whose bytes stay in this table.
  std::vector<RawTensor> tensors() const;
  std::string encode() const;
  // A file that is damaged, or has columns of the wrong lengths, is a user error. It need hold only
  // the positions and the targets; the other columns are then empty.
  static SampleTable load(const Path& path);
};

}  // namespace ninuki
