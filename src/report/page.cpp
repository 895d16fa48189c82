#include "src/report/page.hpp"

#include <fmt/core.h>

#include <utility>

#include "src/report/escape.hpp"

namespace swarmfit::report {
namespace {

constexpr const char* kStyle = R"(
body { max-width: 72rem; margin: 0 auto; padding: 1rem 1rem 4rem; color: #1a1a1a; background: #fff;
       font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font-size: 1.6rem; line-height: 1.25 }
h2 { font-size: 1.25rem; margin-top: 2.2rem; border-bottom: 1px solid #ccc }
p { max-width: 52rem }
a { color: #005a8f }
.finding { font-size: 1.15rem }
.warning { padding: .5rem .8rem; border-left: 4px solid #d55e00; background: #fdf3ea }
.limit, figcaption, summary span { color: #4d4d4d; font-size: .9rem }
figure { margin: 1.2rem 0; min-width: 0; break-inside: avoid }
figcaption { max-width: 52rem; margin: .3rem 0 }
figcaption a { white-space: nowrap }
.figures { display: flex; flex-wrap: wrap; gap: 0 2rem; align-items: flex-start }
.figures figure { width: calc(var(--points) * 1.5px); max-width: 100% }
.figures svg { display: block; width: 100%;  height: auto }
/* A shadow shows that a table goes on to the right, until the white cover scrolls over it. */
.scroll { overflow-x: auto; background: linear-gradient(#fff, #fff) right / 1rem no-repeat local,
                                        linear-gradient(to left, #0005, #0000) right / 1rem no-repeat scroll }
table { border-collapse: collapse; border-block: 1.5px solid #1a1a1a; font-size: .875rem;
        font-variant-numeric: tabular-nums }
th, td { padding: .15rem .6rem; text-align: right; white-space: nowrap }
thead { border-bottom: 1px solid #1a1a1a }
tbody tr:nth-child(even) { background: #0000000a }
.text { text-align: left }
details { border-bottom: 1px solid #e4e4e4 }
details details { border: 0 }
summary { padding: .35rem 0; cursor: pointer }
summary span { margin-left: .5rem }
@media print { body { font-size: 11px } table { font-size: 8px }
               .figures figure { width: calc(var(--points) * .95px) } figcaption a { display: none } }
)";

const std::vector<std::string> kFigureFormats{".svg", ".pdf"};
const std::vector<std::string> kTableFormats{".csv", ".md", ".tex"};
const std::vector<std::string> kTextFormats{".md", ".tex"};

std::string links(const std::string& path, const std::vector<std::string>& extensions) {
  std::string html;
  for (const std::string& extension : extensions)
    html += fmt::format(R"( <a href="{0}{1}">{2}</a>)", path, extension, extension.substr(1));
  return html;
}

}  // namespace

Page::Page(Output& output, const std::string& title)
    : output_(output),
      html_(fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
)",
                        xml_text(title), kStyle)) {}

void Page::append(const std::string& html) { html_ += std::exchange(pending_heading_, "") + html; }

void Page::heading(const std::string& text) { pending_heading_ = "<h2>" + xml_text(text) + "</h2>\n"; }

void Page::paragraphs(const std::vector<std::string>& texts, const std::string& role) {
  for (const std::string& text : texts)
    append(fmt::format("<p{}>{}</p>\n", role.empty() ? "" : " class=\"" + role + "\"", xml_text(text)));
}

void Page::figures(const std::vector<Figure>& figures) {
  std::string html;
  for (const auto& [name, caption, drawing] : figures) {
    if (name.empty()) continue;
    const std::string path = output_.reserve("figures", name, kFigureFormats);
    const std::string svg = as_svg(drawing, name);
    output_.add(path + ".svg", svg);
    output_.add(path + ".pdf", as_pdf(drawing));
    const Box page = drawing.page();
    html += fmt::format("<figure style=\"--points: {}\">{}<figcaption>{}{}</figcaption></figure>\n",
                        page.right - page.left, svg, xml_text(caption), links(path, kFigureFormats));
  }
  if (!html.empty()) append("<div class=\"figures\">\n" + html + "</div>\n");
}

void Page::save(const Table& table) {
  if (table.groups.empty() || saved_tables_.contains(table.name)) return;
  const std::string& path = saved_tables_[table.name] = output_.reserve("tables", table.name, kTableFormats);
  output_.add(path + ".csv", as_csv(table));
  output_.add(path + ".md", as_markdown(table));
  output_.add(path + ".tex", as_latex(table, path.substr(path.find('/') + 1)));
}

void Page::table(const Table& table) {
  if (table.groups.empty()) return;
  save(table);
  append(fmt::format("<figure><figcaption>{}{}</figcaption><div class=\"scroll\">{}</div></figure>\n",
                     xml_text(table.caption), links(saved_tables_.at(table.name), kTableFormats),
                     as_html(table)));
}

void Page::save_text(const std::string& name, const std::vector<std::string>& texts) {
  if (texts.empty()) return;
  std::string markdown, latex;
  for (const std::string& text : texts) {
    markdown += markdown_text(text) + "\n\n";
    latex += latex_text(text) + "\n\n";
  }
  const std::string path = output_.reserve("tables", name, kTextFormats);
  output_.add(path + ".md", markdown);
  output_.add(path + ".tex", latex);
  append("<p class=\"limit\">This text as" + links(path, kTextFormats) + "</p>\n");
}

void Page::begin_fold(const std::string& title, const std::string& aside, bool open) {
  append(fmt::format("<details{}><summary><b>{}</b> <span>{}</span></summary>\n", open ? " open" : "",
                     xml_text(title), xml_text(aside)));
}

void Page::end_fold() { append("</details>\n"); }

void Page::finish() { output_.add(kPage, html_ + "</body>\n</html>\n"); }

}  // namespace swarmfit::report
