#include "solver/proof/proof_file.h"

#include "base/checksum.h"
#include "base/compression.h"
#include "base/json.h"
#include "core/notation.h"
#include "solver/proof/win_proof.h"

namespace ninuki {
namespace {

constexpr int kVersion = 2;
constexpr const char* kFormat = "ninuki-proof";
constexpr int kCompressionLevel = 19;
constexpr size_t kLargestSteps = 1024 * kMegabyte;

PositionProof decode(const Json& header, std::string_view packed) {
  PositionProof proof;
  proof.rules = Rules::from_stored(header.at("rules").get<std::string>());
  const std::string position = header.at("position");
  proof.position = Board(proof.rules, parse_position(position, proof.rules.size)).position();
  const std::string winner = header.at("winner");
  if (winner != "black" && winner != "white") throw UserError("the winner is not black or white");
  proof.winner = winner == "black" ? Color::kBlack : Color::kWhite;
  if (header.at("checksum") != to_hex(checksum(packed))) {
    throw UserError("it is damaged or cut short; fetch it again");
  }
  proof.first = proof.strategy.decode(decompress(packed, kLargestSteps));
  return proof;
}

}  // namespace

std::string PositionProof::encode() const {
  const std::string packed = compress(strategy.encode(first), kCompressionLevel);
  return to_line({{"format", kFormat},
                  {"version", kVersion},
                  {"rules", rules.to_stored()},
                  {"position", position_text(position, rules.size)},
                  {"winner", to_string(winner)},
                  {"checksum", to_hex(checksum(packed))}}) +
         '\n' + packed;
}

PositionProof PositionProof::load(const Path& path) {
  const std::string bytes = read_file(path);
  const std::string_view line = std::string_view(bytes).substr(0, bytes.find('\n'));
  const Json header = line.size() < kMegabyte ? Json::parse(line, nullptr, false) : Json();
  // Version 1 is text, and its reader names the line of whatever else this may be.
  if (!header.is_object() || header.value("format", Json()) != kFormat ||
      header.value("version", Json(1)) == 1) {
    const WinProof text = WinProof::load(path);
    return located(path.string(), [&] { return to_position_proof(text); });
  }
  return reading_json(path.string(), [&] {
    check_version(header.at("version"), kVersion);
    return decode(header, std::string_view(bytes).substr(std::min(line.size() + 1, bytes.size())));
  });
}

}  // namespace ninuki
