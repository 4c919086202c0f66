#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "base/files.h"

namespace ninuki::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// A new, empty folder.
Path scratch_folder();

// The message of the user error that `action` throws, or "(accepted)".
std::string refusal(const std::function<void()>& action);

// So many copies of `bytes`, spread evenly: cut short, and with one bit flipped.
std::vector<std::string> damaged_copies(const std::string& bytes, size_t count);

}  // namespace ninuki::testing
