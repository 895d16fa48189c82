#include "src/report/figures/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "src/report/words.hpp"

namespace swarmfit::report {

double Label::lead() const { return text_width(text, size) * static_cast<int>(align) / 2; }

Box Label::box() const {
  const double back = lead(), on = text_width(text, size) - back, half = size / 2;
  if (upright) return {at.x - half, at.y - on, at.x + half, at.y + back};
  return {at.x - back, at.y - half, at.x + on, at.y + half};
}

void Drawing::line(std::vector<Point> points, const Pen& pen) {
  shapes.push_back({Shape::Kind::line, std::move(points), pen});
}

void Drawing::rectangle(Shape::Kind kind, const Box& box, const Pen& pen) {
  shapes.push_back(
      {kind,
       {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}},
       pen});
}

Box Drawing::page() const {
  Box page{0, 0, 0, 0};
  const auto include = [&](const Box& box) {
    page = {std::min(page.left, box.left), std::min(page.top, box.top), std::max(page.right, box.right),
            std::max(page.bottom, box.bottom)};
  };
  for (const Shape& shape : shapes) {
    for (const auto [x, y] : shape.points) include({x, y, x, y});
  }
  for (const Label& label : labels) include(label.box());
  constexpr double kMargin = 4;
  return {std::floor(page.left - kMargin), std::floor(page.top - kMargin), std::ceil(page.right + kMargin),
          std::ceil(page.bottom + kMargin)};
}

std::string shortened(const std::string& text, double width, double size) {
  if (text_width(text, size) <= width) return text;
  const std::vector<std::string_view> letters = characters(text);
  std::string start, end;
  for (std::size_t k = 0; k < letters.size() / 2; ++k) {
    const std::string longer_start = start + std::string(letters[k]);
    const std::string longer_end = std::string(letters[letters.size() - 1 - k]) + end;
    if (text_width(longer_start, size) + text_width("…" + longer_end, size) > width) break;
    start = longer_start;
    end = longer_end;
  }
  return start + "…" + end;
}

}  // namespace swarmfit::report
