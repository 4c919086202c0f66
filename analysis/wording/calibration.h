#pragma once

namespace ninuki {

// The win rate that people are shown for a value: the score to expect when both sides play on with
// searches of some thousand visits. Those turn an edge into a win far more often than self-play
// does, from which the network has its values. Only a value of 1 or -1 is certain.
// web/pages/widgets/words.js has the same curve, and docs/performance.md its measurements.
double calibrated_win_rate(float value);

}  // namespace ninuki
