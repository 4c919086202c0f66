#include "tests/support/helpers.h"

#include <cstdlib>

#include "base/error.h"

namespace ninuki::testing {

Path scratch_folder() {
  std::string pattern = Path(::testing::TempDir()) / "XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  return pattern;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const UserError& error) {
    return error.what();
  }
  return "(accepted)";
}

std::vector<std::string> damaged_copies(const std::string& bytes, size_t count) {
  std::vector<std::string> copies;
  for (size_t i = 0; i < count; ++i) {
    const size_t at = bytes.size() * i * i / (count * count);  // Thickest in the header.
    copies.push_back(bytes.substr(0, at));
    copies.push_back(bytes);
    copies.back()[at] = static_cast<char>(bytes[at] ^ (1 << (i % 8)));
  }
  return copies;
}

}  // namespace ninuki::testing
