#include "training/rating/rating_chart.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/format.h"
#include "base/text.h"

namespace ninuki {
namespace {

constexpr double kWidth = 760;
constexpr double kLeft = 64;
constexpr double kRight = kWidth - 24;
constexpr double kTop = 48;
constexpr double kBottom = 360;
constexpr double kLegendRow = 20;
// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array kInks = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

// Round numbers that cover a range, laid between two pixels.
class Axis {
 public:
  Axis(double low, double high, double from_pixel, double to_pixel)
      : from_pixel_(from_pixel), to_pixel_(to_pixel) {
    const double rough = (high - low) / 8;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {10, 5, 2, 1}) {
      if (factor * power >= rough) step_ = factor * power;
    }
    first_ = std::floor(low / step_);
    last_ = std::ceil(high / step_);
  }

  double pixel(double value) const {
    return std::lerp(from_pixel_, to_pixel_, (value / step_ - first_) / (last_ - first_));
  }
  std::vector<double> ticks() const {
    std::vector<double> ticks;
    for (int i = 0; first_ + i <= last_; ++i) ticks.push_back((first_ + i) * step_);
    return ticks;
  }

 private:
  double from_pixel_;
  double to_pixel_;
  double step_ = 1;
  double first_;
  double last_;
};

std::string text_at(double x, double y, std::string_view text, std::string_view attributes) {
  return formatted("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes,
                   xml_escaped(text));
}

std::string level_line(double y, std::string_view attributes) {
  return formatted("<path d='M{} {:.1f}H{}' {}/>\n", kLeft, y, kRight, attributes);
}

std::string frame(const Axis& time, const Axis& elo, const std::string& title) {
  std::string svg = text_at(kLeft, 26, title, "font-size='15' font-weight='bold'");
  for (const double tick : elo.ticks()) {
    svg += level_line(elo.pixel(tick), "stroke='#e4e4e4'");
    svg += text_at(kLeft - 8, elo.pixel(tick) + 4, formatted("{:g}", tick), "text-anchor='end'");
  }
  for (const double tick : time.ticks()) {
    svg += text_at(time.pixel(tick), kBottom + 18, formatted("{:g}", tick), "text-anchor='middle'");
  }
  svg += text_at((kLeft + kRight) / 2, kBottom + 38, "CPU minutes of training",
                 "text-anchor='middle'");
  return svg +
         text_at(-(kTop + kBottom) / 2, 18, "Elo", "text-anchor='middle' transform='rotate(-90)'");
}

std::string drawing_of(const RatingCurve& curve, const char* ink, const Axis& time,
                       const Axis& elo) {
  const auto place = [&](const RatingCurve::Point& point, double value) {
    return formatted("{:.1f},{:.1f} ", time.pixel(point.cpu_seconds / 60), elo.pixel(value));
  };
  std::string band;
  std::string line;
  std::string dots;
  for (const RatingCurve::Point& point : curve.points) {
    band += place(point, point.rating.high);
    line += place(point, point.rating.elo);
    dots += "M" + place(point, point.rating.elo) + "h0";
  }
  for (const auto& point : curve.points | std::views::reverse)
    band += place(point, point.rating.low);
  return formatted(
      "<g><title>{0}</title><polygon points='{2}' fill='{1}' opacity='0.14'/>"
      "<polyline points='{3}' fill='none' stroke='{1}' stroke-width='2'/>"
      "<path d='{4}' stroke='{1}' stroke-width='6' stroke-linecap='round'/></g>\n",
      xml_escaped(curve.name), ink, band, line, dots);
}

}  // namespace

std::string rating_chart(const std::vector<RatingCurve>& curves,
                         const std::vector<std::pair<std::string, double>>& levels,
                         const std::string& title) {
  double minutes = 0.1;
  double low = 0;
  double high = 100;
  for (const RatingCurve& curve : curves) {
    for (const RatingCurve::Point& point : curve.points) {
      minutes = std::max(minutes, point.cpu_seconds / 60);
      low = std::min(low, point.rating.low);
      high = std::max(high, point.rating.high);
    }
  }
  for (const auto& [name, level] : levels) {
    low = std::min(low, level);
    high = std::max(high, level);
  }
  // A run that stops a moment after a round number does not get another division.
  const Axis time(0, minutes * 0.985, kLeft, kRight);
  const Axis elo(low, high, kBottom, kTop);

  std::string body = frame(time, elo, title);
  for (const auto& [name, level] : levels) {
    body += level_line(elo.pixel(level), "stroke='#777' stroke-dasharray='5 4'");
    body += text_at(kRight, elo.pixel(level) - 5, name, "text-anchor='end' fill='#666'");
  }
  const std::vector<RunGroup> groups = group_runs(curves);
  double legend = kBottom + 42;
  for (size_t i = 0; i < groups.size(); ++i) {
    const char* ink = kInks[i % kInks.size()];
    std::vector<std::string> names;
    for (const size_t curve : groups[i].curves) {
      body += drawing_of(curves[curve], ink, time, elo);
      names.push_back(curves[curve].name);
    }
    legend += kLegendRow;
    body +=
        formatted("<path d='M{} {}h24' stroke='{}' stroke-width='3'/>\n", kLeft, legend - 4, ink);
    body +=
        text_at(kLeft + 32, legend, groups.size() > 1 ? groups[i].label : join(names, ", "), "");
  }
  return formatted(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='12' fill='#222'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{2}</svg>\n",
      kWidth, legend + 16, body);
}

}  // namespace ninuki
