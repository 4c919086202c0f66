#include "solver/proof/proof_file.h"

#include "base/checksum.h"
#include "base/compression.h"
#include "base/json.h"
#include "core/notation.h"
#include "solver/proof/small_proof.h"
#include "solver/proof/step_packing.h"
#include "solver/proof/win_proof.h"

namespace ninuki {
namespace {

constexpr int kSmallVersion = 5;
constexpr int kWholeVersion = 4;
constexpr int kLastZstandardVersion = 3;
constexpr const char* kFormat = "ninuki-proof";
constexpr size_t kLargestSteps = 1024 * kMegabyte;

// The first line of a file, and the rest. The header is null for version 1, which is text, and
// whose reader names the line of whatever else the file may be.
struct ProofBytes {
  Json header;
  std::string packed;

  explicit ProofBytes(const Path& path) : packed(read_file(path)) {
    const std::string_view line = std::string_view(packed).substr(0, packed.find('\n'));
    if (line.size() < kMegabyte) header = Json::parse(line, nullptr, false);
    if (!header.is_object() || header.value("format", Json()) != kFormat ||
        header.value("version", Json(1)) == 1) {
      header = Json();
    }
    packed.erase(0, line.size() + 1);
  }
};

PackingStart start_of(const PositionProof& proof) {
  return {.position = proof.position,
          .winner = proof.winner,
          .shared = proof.base ? proof.base->steps : SharedSteps()};
}

// What a file says, with no steps.
PositionProof claim_of(const ProofBytes& bytes) {
  const auto& [header, packed] = bytes;
  check_version(header.at("version"), kSmallVersion);
  PositionProof proof;
  if (header.at("version") == kSmallVersion) proof.fours = kFoursLeftOut;
  proof.rules = Rules::from_stored(header.at("rules").get<std::string>());
  const std::string position = header.at("position");
  proof.position = Board(proof.rules, parse_position(position, proof.rules.size)).position();
  const std::string winner = header.at("winner");
  if (winner != "black" && winner != "white") throw UserError("the winner is not black or white");
  proof.winner = winner == "black" ? Color::kBlack : Color::kWhite;
  if (header.at("checksum") != to_hex(checksum(packed))) {
    throw UserError("it is damaged or cut short; fetch it again");
  }
  return proof;
}

// Where the base of a file is, if it has one.
std::optional<Path> base_path(const Json& header, const Path& path) {
  if (!header.contains("base")) return std::nullopt;
  const Path file = header.at("base").at("file").get<std::string>();
  if (file != file.filename()) throw UserError("its base is not named as a file beside it");
  Path base = path.parent_path() / file;
  if (!exists(base)) throw UserError("it needs its base {} beside it", file.string());
  if (header.at("base").at("checksum") != to_hex(checksum(ProofBytes(base).packed))) {
    throw UserError("the {} beside it is damaged, or is not its base", file.string());
  }
  return base;
}

PositionProof decode(const ProofBytes& bytes, const Path& path) {
  PositionProof proof = claim_of(bytes);
  if (const std::optional<Path> from = base_path(bytes.header, path)) {
    PositionProof base = PositionProof::load_as_base(*from);
    if (proof.fours > 0) base = made_small(base);
    proof.strategy = std::move(base.strategy);
    proof.base = base.base;
  }
  const PackingStart start = start_of(proof);
  proof.first = bytes.header.at("version") <= kLastZstandardVersion
                    ? proof.strategy.decode(decompress(bytes.packed, kLargestSteps), start.shared)
                    : unpack_steps(proof.strategy, bytes.packed, start);
  return proof;
}

}  // namespace

std::string PositionProof::encode() const {
  const std::string packed = pack_steps(strategy, first, start_of(*this));
  const int version = fours > 0 ? kSmallVersion : kWholeVersion;
  Json header = {{"format", kFormat},           {"version", version},
                 {"rules", rules.to_stored()},  {"position", position_text(position, rules.size)},
                 {"winner", to_string(winner)}, {"checksum", to_hex(checksum(packed))}};
  if (base) header["base"] = {{"file", base->file}, {"checksum", base->checksum}};
  return to_line(header) + '\n' + packed;
}

PositionProof PositionProof::load(const Path& path) {
  const ProofBytes bytes(path);
  if (bytes.header.is_null()) {
    const WinProof text = WinProof::load(path);
    return located(path.string(), [&] { return to_position_proof(text); });
  }
  return reading_json(path.string(), [&] { return decode(bytes, path); });
}

PositionProof PositionProof::load_claim(const Path& path) {
  const ProofBytes bytes(path);
  if (bytes.header.is_null()) return load(path);
  return reading_json(path.string(), [&] {
    PositionProof claim = claim_of(bytes);
    base_path(bytes.header, path);
    return claim;
  });
}

PositionProof PositionProof::load_as_base(const Path& path) {
  const ProofBytes bytes(path);
  return reading_json(path.string(), [&] {
    if (bytes.header.is_null() || bytes.header.contains("base") ||
        bytes.header.at("version") == kSmallVersion) {
      throw UserError("a base must be a proof that `prove` wrote without --base or --small");
    }
    PositionProof proof = decode(bytes, path);
    proof.base = {
        .file = path.filename().string(),
        .checksum = bytes.header.at("checksum"),
        .steps = {.count = static_cast<StepId>(proof.strategy.size()), .twin = proof.first}};
    return proof;
  });
}

}  // namespace ninuki
