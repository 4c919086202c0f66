#include "base/text.h"

#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

using namespace std::string_view_literals;

TEST(Text, EveryWayOfSavingALineReadsAlike) {
  for (const std::string_view saved :
       {"K10 \xC3\xA9\n"sv, "\xEF\xBB\xBFK10 \xC3\xA9\r\n"sv, "K10\xC2\xA0\xC3\xA9\r"sv,
        "\xFF\xFEK\0001\0000\0 \0\xE9\0\r\0\n\0"sv, "\xFE\xFF\0K\0001\0000\0 \0\xE9\0\n"sv}) {
    EXPECT_EQ(normalize_text(saved), "K10 \xC3\xA9\n");
  }
}

TEST(Text, ANumberMustBeTheWholeTextAndFinite) {
  EXPECT_EQ(parse_number<int>("+12"), 12);
  EXPECT_EQ(parse_number<double>("-4e-3"), -0.004);
  for (const char* text : {"", "1.5", "12x", " 1", "+-1", "99999999999"}) {
    EXPECT_FALSE(parse_number<int>(text)) << text;
  }
  for (const char* text : {"nan", "inf", "1e999", "1,5"})
    EXPECT_FALSE(parse_number<double>(text)) << text;
}

TEST(Text, UsersTextStaysText) {
  EXPECT_EQ(csv_cell("=SUM(A1)"), "'=SUM(A1)");
  EXPECT_EQ(csv_cell("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(xml_escaped("<a&'>"), "&#60;a&#38;&#39;&#62;");
  EXPECT_EQ(quote("a\nb\x1b"), "'a?b?'");
  EXPECT_LT(quote(std::string(1000, 'x')).size(), 70);
}

}  // namespace
}  // namespace ninuki::testing
