#pragma once

#include <cstdint>
#include <string>
#include <vector>

// Lengths are in points, with y downwards.
namespace swarmfit::report {

struct Point {
  double x, y;
};

struct Box {
  double left, top, right, bottom;
};

using Colour = std::uint32_t;  ///< 0xRRGGBB.
inline constexpr Colour kBlack = 0x000000, kGrey = 0x707070, kFaint = 0xE4E4E4, kWhite = 0xFFFFFF;

struct Pen {
  Colour colour = kBlack;
  double width = 0.6;  ///< Of a line, or of a dot.
  double opacity = 1;
  std::vector<double> dashes;
};

struct Shape {
  enum class Kind { line, outline, area, dots };

  Kind kind;
  std::vector<Point> points;
  Pen pen;
};

inline constexpr double kTextSize = 8;

struct Label {
  enum class Align { start, middle, end };

  Point at;  ///< Halfway up its letters.
  std::string text;
  Align align = Align::middle;
  bool upright = false;  ///< It reads from the bottom up.
  double size = kTextSize;
  Colour colour = kBlack;

  /// How far it reaches back from `at`.
  [[nodiscard]] double lead() const;
  /// How far its baseline is below `at`.
  [[nodiscard]] double drop() const { return 0.35 * size; }
  [[nodiscard]] Box box() const;
};

/// A picture, apart from any file format. Its page is wherever its contents are, so nothing is ever cut off.
struct Drawing {
  std::vector<Shape> shapes;
  std::vector<Label> labels;  ///< Above the shapes.

  void line(std::vector<Point> points, const Pen& pen = {});
  void rectangle(Shape::Kind kind, const Box& box, const Pen& pen = {});
  [[nodiscard]] Box page() const;
};

double text_width(const std::string& text, double size = kTextSize);
/// With its middle left out if it is wider, since variants differ at their ends.
std::string shortened(const std::string& text, double width = 170, double size = kTextSize);

/// Its text stays text. The PDF embeds the font.
std::string as_svg(const Drawing& drawing, const std::string& title);
std::string as_pdf(const Drawing& drawing);

}  // namespace swarmfit::report
