// Sets the integer evaluator against what the core can multiply: peak MODEL GAMES
#include <immintrin.h>

#include <functional>
#include <iostream>

#include "base/format.h"
#include "base/stopwatch.h"
#include "nn/network.h"
#include "nn/pattern/pattern_input.h"
#include "nn/pattern/simd.h"
#include "records/record.h"

namespace ninuki {
namespace {

constexpr size_t kPositions = 4096;
constexpr int kRounds = 5;
constexpr int kRepeats = 1'000'000;
constexpr int kChains = 12;  // Enough to hide each instruction's latency.

// Each runs one instruction on registers alone, and returns how many products that made.
#define NINUKI_MULTIPLY(name, features, Vector, operation, products) \
  [[gnu::target(features)]] double name() {                          \
    Vector sums[kChains]{};                                          \
    for (int repeat = 0; repeat < kRepeats; ++repeat) {              \
      _Pragma("GCC unroll 12") for (auto& sum : sums) {              \
        asm volatile("" : "+v"(sum));                                \
        sum = (operation);                                           \
        asm volatile("" : "+v"(sum));                                \
      }                                                              \
    }                                                                \
    return double{kRepeats} * kChains * (products);                  \
  }
NINUKI_MULTIPLY(bytes_avx2, "avx2", __m256i, _mm256_maddubs_epi16(sum, sum), 32)
NINUKI_MULTIPLY(shorts_avx2, "avx2", __m256i, _mm256_mulhrs_epi16(sum, sum), 16)
NINUKI_MULTIPLY(bytes_avx512, "avx512bw", __m512i, _mm512_maddubs_epi16(sum, sum), 64)
NINUKI_MULTIPLY(shorts_avx512, "avx512bw", __m512i, _mm512_mulhrs_epi16(sum, sum), 32)
NINUKI_MULTIPLY(bytes_vnni, "avx512vnni", __m512i, _mm512_dpbusd_epi32(sum, sum, sum), 64)

// Taking the best round leaves out what else the machine was doing.
double best_rate(const std::function<double()>& work) {
  double best = 0;
  for (int round = 0; round < kRounds; ++round) {
    const Stopwatch watch;
    const double count = work();
    best = std::max(best, count / watch.seconds());
  }
  return best;
}

std::vector<Board> positions_in(const std::string& path) {
  std::vector<Board> boards;
  for (const Record& record : parse_records_strictly(read_text_file(path), path)) {
    Board board(record.replay().board().rules(), record.start);
    for (const Point move : record.moves) {
      if (boards.size() < kPositions) boards.push_back(board);
      board.play(move);
    }
  }
  if (boards.empty()) throw std::invalid_argument(path + ": no positions");
  return boards;
}

void report(const Model& model, const std::vector<Board>& boards) {
  const std::string simd = simd_in_use();
  if (!simd.starts_with("avx")) throw std::invalid_argument("this core has no AVX2");
  const auto wide_bytes = simd == "avx512" ? bytes_vnni : bytes_avx512;
  const double byte_peak = best_rate(simd == "avx2" ? bytes_avx2 : wide_bytes);
  const double short_peak = best_rate(simd == "avx2" ? shorts_avx2 : shorts_avx512);

  const std::unique_ptr<Evaluator> evaluator = make_network(model)->make_evaluator();
  Evaluation evaluation;
  const double evaluations = best_rate([&] {
    for (const Board& board : boards) evaluator->evaluate_one(board, evaluation);
    return static_cast<double>(boards.size());
  });

  double points = 0;
  PatternInput input;
  for (const Board& board : boards) {
    input.encode(board, model.shape.architecture);
    points += input.count / static_cast<double>(boards.size());
  }
  const bool is_gated = model.shape.architecture == Architecture::kGated;
  const int channels = model.shape.channels;
  const double blocks = evaluations * points * model.shape.blocks;
  const double bytes = blocks * channels * (is_gated ? 3 * kMessages : channels);
  const double shorts = blocks * (is_gated ? kDirections * (kReach + 1) * kMessages : 9 * channels);
  std::cout << formatted(
      "{}: {:.0f} evaluations a second, of {:.0f} near points\n"
      "Billions of products a second: {:.1f} of {:.1f} in 8 bits, and {:.1f} of {:.1f} in 16\n"
      "Together {:.0f}% of the peak\n",
      simd, evaluations, points, bytes / 1e9, byte_peak / 1e9, shorts / 1e9, short_peak / 1e9,
      100 * (bytes / byte_peak + shorts / short_peak));
}

}  // namespace
}  // namespace ninuki

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: peak MODEL.safetensors GAMES");
  ninuki::report(ninuki::Model::load(argv[1]), ninuki::positions_in(argv[2]));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
