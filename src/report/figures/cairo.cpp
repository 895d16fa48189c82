// All that needs cairo: the widths of text, and PDF.
#include <cairo-ft.h>
#include <cairo-pdf.h>

#include <memory>
#include <numbers>
#include <stdexcept>

#include "src/report/figures/drawing.hpp"
#include "src/report/words.hpp"

// The font is part of the program, since the nodes of a cluster often have none.
asm(".pushsection .rodata\n"
    "swarmfit_font_start: .incbin \"" SWARMFIT_FONT
    "\"\n"
    "swarmfit_font_end:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const FT_Byte swarmfit_font_start[], swarmfit_font_end[];

namespace swarmfit::report {
namespace {

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    throw std::runtime_error(std::string("cannot draw a figure: ") + cairo_status_to_string(status));
}

/// Never freed, since cairo's caches may refer to it for as long as the process lives.
struct Font {
  Font() {
    if (FT_Init_FreeType(&library) != 0 ||
        FT_New_Memory_Face(library, swarmfit_font_start, swarmfit_font_end - swarmfit_font_start, 0, &face) !=
            0)
      throw std::runtime_error("cannot load the font that swarmfit was built with");
    for_cairo = cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_NO_HINTING);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_matrix_t size, identity;
    cairo_matrix_init_scale(&size, kMeasuredSize, kMeasuredSize);
    cairo_matrix_init_identity(&identity);
    measured = cairo_scaled_font_create(for_cairo, &size, &identity, options);
    check(cairo_scaled_font_status(measured));
  }

  static constexpr double kMeasuredSize = 100;
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  cairo_font_face_t* for_cairo = nullptr;
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_scaled_font_t* measured = nullptr;
};

const Font& font() {
  static const Font loaded;
  return loaded;
}

void set_colour(cairo_t* page, Colour colour, double opacity) {
  const auto channel = [&](unsigned shift) { return (colour >> shift & 0xFFU) / 255.0; };
  cairo_set_source_rgba(page, channel(16), channel(8), channel(0), opacity);
}

void draw(cairo_t* page, const Shape& shape) {
  using Kind = Shape::Kind;
  for (const auto [x, y] : shape.points) {
    if (shape.kind == Kind::dots) cairo_move_to(page, x, y);
    cairo_line_to(page, x, y);
  }
  if (shape.kind == Kind::outline) cairo_close_path(page);
  set_colour(page, shape.pen.colour, shape.pen.opacity);
  cairo_set_line_width(page, shape.pen.width);
  cairo_set_line_cap(page, shape.kind == Kind::dots ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
  cairo_set_dash(page, shape.pen.dashes.data(), static_cast<int>(shape.pen.dashes.size()), 0);
  shape.kind == Kind::area ? cairo_fill(page) : cairo_stroke(page);
}

void draw(cairo_t* page, const Label& label) {
  cairo_save(page);
  cairo_translate(page, label.at.x, label.at.y);
  if (label.upright) cairo_rotate(page, -std::numbers::pi / 2);
  cairo_move_to(page, -label.lead(), label.drop());
  set_colour(page, label.colour, 1);
  cairo_set_font_size(page, label.size);
  cairo_show_text(page, label.text.c_str());
  cairo_new_path(page);
  cairo_restore(page);
}

cairo_status_t append(void* bytes, const unsigned char* more, unsigned count) {
  try {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(more), count);
    return CAIRO_STATUS_SUCCESS;
  } catch (const std::bad_alloc&) {
    return CAIRO_STATUS_NO_MEMORY;
  }
}

}  // namespace

double text_width(const std::string& text, double size) {
  cairo_text_extents_t extents;
  cairo_scaled_font_text_extents(font().measured, text.c_str(), &extents);
  double width = extents.x_advance / Font::kMeasuredSize;
  // A browser takes East Asian letters from another font, where they are wider than this one's stand-in.
  for (const std::string_view letter : characters(text)) width += letter >= "\u2E80" ? 0.5 : 0;
  return width * size;
}

std::string as_pdf(const Drawing& drawing) {
  const Box box = drawing.page();
  std::string bytes;
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_pdf_surface_create_for_stream(append, &bytes, box.right - box.left, box.bottom - box.top),
      cairo_surface_destroy);
  // pdfLaTeX warns of any later version.
  cairo_pdf_surface_restrict_to_version(surface.get(), CAIRO_PDF_VERSION_1_5);
  // Without a date, the same results give the same bytes.
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> page(cairo_create(surface.get()), cairo_destroy);
  cairo_translate(page.get(), -box.left, -box.top);
  cairo_set_line_join(page.get(), CAIRO_LINE_JOIN_ROUND);
  cairo_set_font_face(page.get(), font().for_cairo);
  cairo_set_font_options(page.get(), font().options);
  for (const Shape& shape : drawing.shapes) draw(page.get(), shape);
  for (const Label& label : drawing.labels) draw(page.get(), label);
  check(cairo_status(page.get()));
  cairo_surface_finish(surface.get());
  check(cairo_surface_status(surface.get()));
  return bytes;
}

}  // namespace swarmfit::report
