// cairo's own SVG turns text into outlines, which nobody can search or edit.
#include <fmt/core.h>

#include <cmath>

#include "src/report/escape.hpp"
#include "src/report/figures/drawing.hpp"

namespace swarmfit::report {
namespace {

double rounded(double length) { return std::round(length * 10) / 10; }

std::string element(const Shape& shape) {
  using Kind = Shape::Kind;
  std::string path;
  for (const auto [x, y] : shape.points) {
    const bool dot = shape.kind == Kind::dots;
    path +=
        fmt::format("{}{} {}{}", dot || path.empty() ? 'M' : ' ', rounded(x), rounded(y), dot ? "h0" : "");
  }
  const Pen& pen = shape.pen;
  std::string style = shape.kind == Kind::area
                          ? fmt::format(R"(fill="#{:06x}")", pen.colour)
                          : fmt::format(R"(stroke="#{:06x}" stroke-width="{}")", pen.colour, pen.width);
  if (shape.kind == Kind::dots) style += R"( stroke-linecap="round")";
  if (pen.opacity < 1) style += fmt::format(R"( opacity="{}")", pen.opacity);
  std::string dashes;
  for (const double length : pen.dashes) dashes += fmt::format("{}{}", dashes.empty() ? "" : " ", length);
  if (!dashes.empty()) style += fmt::format(R"( stroke-dasharray="{}")", dashes);
  return fmt::format("<path d=\"{}{}\" {}/>\n", path, shape.kind == Kind::outline ? "z" : "", style);
}

std::string element(const Label& label) {
  constexpr const char* kAnchors[] = {"start", "middle", "end"};
  const double x = rounded(label.at.x), y = rounded(label.at.y);
  return fmt::format(
      "<text x=\"{}\" y=\"{}\" font-size=\"{}\" text-anchor=\"{}\" fill=\"#{:06x}\"{}>{}</text>\n", x,
      rounded(y + label.drop()), label.size, kAnchors[static_cast<int>(label.align)], label.colour,
      label.upright ? fmt::format(" transform=\"rotate(-90 {} {})\"", x, y) : "", xml_text(label.text));
}

}  // namespace

std::string as_svg(const Drawing& drawing, const std::string& title) {
  const Box page = drawing.page();
  // The other fonts are no wider than the one that the text was laid out for.
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{2}pt" height="{3}pt" viewBox="{0} {1} {2} {3}" role="img" )"
      R"(font-family="'DejaVu Sans', Helvetica, Arial, sans-serif" text-rendering="geometricPrecision" )"
      R"(fill="none" stroke-linejoin="round">)"
      "\n<title>{4}</title>\n<rect x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"{3}\" fill=\"#ffffff\"/>\n",
      page.left, page.top, page.right - page.left, page.bottom - page.top, xml_text(title));
  for (const Shape& shape : drawing.shapes) text += element(shape);
  for (const Label& label : drawing.labels) text += element(label);
  return text + "</svg>\n";
}

}  // namespace swarmfit::report
