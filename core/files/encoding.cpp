#include "core/files/encoding.h"

#include "core/base/text.h"

#include <iconv.h>
#include <uchardet.h>
#include <unicode/translit.h>

#include <cstdint>
#include <memory>

namespace defilade {
namespace {

/// Nothing unless iconv converts all of it.
std::optional<std::string> convertedToUtf8(std::string_view bytes, const std::string& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    std::string source(bytes);
    std::string text(4 * source.size() + 16, '\0');
    char* in = source.data();
    char* out = text.data();
    std::size_t unread = source.size();
    std::size_t room = text.size();
    iconv(converter, &in, &unread, &out, &room);
    iconv(converter, nullptr, nullptr, &out, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

} // namespace

std::string detectEncoding(std::string_view bytes) {
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    // uchardet is sure of UTF-8 only once it has seen six letters beyond ASCII, and a list may have just one.
    for (int pass = 0; pass < 6; ++pass) {
        uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    }
    uchardet_data_end(detector.get());
    return uchardet_get_charset(detector.get());
}

std::string inUtf8(std::string_view bytes, const std::string& encoding) {
    if (bytes.empty()) {
        throw Failure("The file is empty. Use another copy.");
    }
    std::optional<std::string> text = encoding.empty() ? std::nullopt : convertedToUtf8(bytes, encoding);
    if (!text) {
        throw Failure((encoding.empty() ? "It is not text, or there is no telling its encoding"
                                        : "It cannot be read as text in " + inQuotes(encoding)) +
                      ". Name its encoding, as in --encoding UTF-8 or --encoding WINDOWS-1252.");
    }
    return std::move(*text);
}

bool isGuess(std::string_view encoding) {
    return encoding != "ASCII" && !encoding.starts_with("UTF-");
}

Problem encodingNotice(const std::string& encoding) {
    return {"",
            "It was read as " + encoding +
                ". If its letters are wrong, name another encoding (--encoding UTF-8).",
            Severity::Warning};
}

std::string inAscii(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    static const std::unique_ptr<icu::Transliterator> speller(
        icu::Transliterator::createInstance("Any-Latin; Latin-ASCII", UTRANS_FORWARD, status));
    icu::UnicodeString letters = icu::UnicodeString::fromUTF8(text);
    speller->transliterate(letters);
    std::string spelt;
    return letters.toUTF8String(spelt);
}

} // namespace defilade
