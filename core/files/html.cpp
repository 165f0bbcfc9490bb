#include "core/files/html.h"

#include "core/files/quoting.h"

#include <fmt/format.h>

namespace defilade::html {
namespace {

constexpr std::string_view pageStyle = R"(
:root { color-scheme: light dark; --ink: #1c2028; --muted: #626a78; --rule: #e1e4ea; --page: #fff; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e7ec; --muted: #9ba3b0; --rule: #3a404a; --page: #1d2026; } }
body { font: 15px/1.5 Inter, system-ui, sans-serif; color: var(--ink); background: var(--page); max-width: 900px; margin: 40px auto; padding: 0 20px; }
h1 { margin-bottom: 4px; } h2 { margin: 48px 0 0; padding-top: 16px; border-top: 2px solid var(--rule); }
h3 { font-size: 14px; margin: 24px 0 6px; } p { margin: 6px 0; white-space: pre-line; overflow-wrap: anywhere; } .muted, th { color: var(--muted); }
table { border-collapse: collapse; width: 100%; font-size: 14px; font-variant-numeric: tabular-nums; break-inside: avoid; }
th { font-weight: 500; } th, td { padding: 4px 8px; border-bottom: 1px solid var(--rule); } td[align=right] { white-space: nowrap; }
svg { width: 100%; height: auto; font-size: 12px; break-inside: avoid; }
.maps { display: grid; grid-template-columns: repeat(auto-fit, minmax(380px, 1fr)); gap: 0 16px; } img { max-width: 100%; height: auto; }
.note { break-inside: avoid; } .rating { font-weight: 600; } .rating span { letter-spacing: 2px; margin-right: 8px; }
)";

} // namespace

// Off the main thread, QTextDocument does not work out a height from the picture.
std::string picture(const Picture& shown, std::string_view description, int width) {
    return fmt::format(
        "<div><img alt=\"{}\" width=\"{}\" height=\"{:.0f}\" src=\"data:image/jpeg;base64,{}\"></div>\n",
        escaped(description), width, width / shown.aspect, shown.jpeg);
}

std::string pageStart(std::string_view title, std::string_view scripts) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:{}">
{}<style>{}</style></head><body>
)",
                       scripts.empty() ? "" : "; script-src " + std::string(scripts), element("title", title),
                       pageStyle);
}

std::string element(std::string_view tag, std::string_view text, std::string_view attributes) {
    return fmt::format("<{0}{1}>{2}</{0}>\n", tag, attributes, escaped(text));
}

std::string aside(std::string_view text) {
    return element("p", text, R"( class="muted")");
}

std::string tableOf(std::string_view title, const std::vector<Cells>& rows, std::size_t wordy) {
    if (rows.size() < 2) {
        return "";
    }
    std::string html = element("h3", title) + R"(<table width="100%" cellspacing="0" cellpadding="4">)";
    for (const Cells& row : rows) {
        html += "<tr>";
        for (std::size_t i = 0; i < row.size(); ++i) {
            html += element(&row == &rows.front() ? "th" : "td", row[i],
                            i < wordy ? R"( align="left")" : R"( align="right")");
        }
        html += "</tr>";
    }
    return html + "</table>\n";
}

} // namespace defilade::html
