#include "core/io/encoding.h"

#include "core/base/problem.h"
#include "core/base/text.h"

#include <iconv.h>

namespace defilade {

std::string inUtf8(std::string_view bytes, std::string_view cure) {
    const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (!wide && isUtf8(bytes)) {
        return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    }
    std::string source(bytes);
    std::string text(3 * source.size(), '\0');
    char* from = source.data();
    char* to = text.data();
    std::size_t unread = source.size();
    std::size_t room = text.size();
    iconv_t converter = iconv_open("UTF-8", wide ? "UTF-16" : "WINDOWS-1252");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread > 0) {
        throw Failure("The file is not text. " + std::string(cure));
    }
    text.resize(text.size() - room);
    return text;
}

} // namespace defilade
