#pragma once

#include <functional>

#include "records/record.h"
#include "solver/proof/proof_file.h"

namespace ninuki {

// Up to 5,000 different games from inside a proof, the same every time. The harder a defence is to
// beat, the more often it is played. A game that shows the proof to be wrong has an `error`.
void for_each_record(const PositionProof& proof, const std::string& name,
                     const std::function<void(Record)>& visit);

}  // namespace ninuki
