#include "core/io/quoting.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace defilade {

std::string textCell(std::string text) {
    const std::string_view bare = trimmed(text);
    if (!bare.empty() && std::string_view("=+-@").find(bare.front()) != std::string_view::npos) {
        text.insert(text.begin(), '\'');
    }
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) {
        return text;
    }
    std::string cell = "\"";
    std::ranges::for_each(text, [&](char letter) { cell.append(letter == '"' ? 2 : 1, letter); });
    return cell + '"';
}

std::string escaped(std::string_view text) {
    static const std::map<char, std::string> entities{
        {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
    std::string safe;
    std::ranges::for_each(text, [&](char letter) {
        const bool control = static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t';
        safe += entities.contains(letter) ? entities.at(letter) : std::string(1, control ? ' ' : letter);
    });
    return safe;
}

} // namespace defilade
