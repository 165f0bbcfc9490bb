#include "core/mind/rules/lexer.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace defilade::rules {
namespace {

bool isFigure(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isSpace(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/// What unquoted words are made of.
bool isWordLetter(char letter) {
    return isFigure(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           std::string_view("$%&*+-/:<=>?_@").find(letter) != std::string_view::npos;
}

std::string_view unsignedPartOf(std::string_view text) {
    return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

void classify(Token& token) {
    static constexpr std::array signs{
        "-->", "+", "-", "=", "<", ">", "<=", ">=", "<>", "<=>", "<<", ">>", "&", "@"};
    const std::string& text = token.text;
    const std::string_view figures = unsignedPartOf(text);
    token.kind = Token::Kind::Word;
    if (std::ranges::count(signs, text) > 0) {
        token.kind = Token::Kind::Sign;
    } else if (text.size() > 2 && text.front() == '<' && text.back() == '>') {
        token.kind = Token::Kind::Variable;
    } else if (text.find('.') != std::string::npos) {
        const std::optional<double> value = parseNumber(figures);
        if (!value) {
            throw SyntaxError(token.place,
                              inQuotes(text) + " is not a number. Put text between bars, as in |1.5 km|.");
        }
        token = {Token::Kind::Number, text, Atom::real(text.front() == '-' ? -*value : *value), token.place};
    } else if (std::ranges::all_of(figures, isFigure)) {
        std::int64_t value = 0;
        if (std::from_chars(figures.data(), figures.data() + figures.size(), value).ec != std::errc()) {
            throw SyntaxError(token.place,
                              inQuotes(text) +
                                  " is too large for a whole number. Write it with a decimal point.");
        }
        token = {Token::Kind::Number, text, Atom::integer(text.front() == '-' ? -value : value), token.place};
    } else if (text.front() == '<' && text.find('>') == std::string::npos) {
        throw SyntaxError(
            token.place,
            fmt::format("{} is neither a variable nor a test. Close it with >, or put a space after the <.",
                        inQuotes(text)));
    }
}

} // namespace

Lexer::Lexer(std::string_view text) : text_(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)) {}

void Lexer::advance() {
    const char passed = text_[at_++];
    if (passed == '\n' || (passed == '\r' && peek() != '\n')) {
        place_ = {place_.line + 1, 1};
    } else if ((static_cast<unsigned char>(passed) & 0xC0U) != 0x80) {
        ++place_.column;
    }
}

void Lexer::skipSpace() {
    for (bool comment = false; at_ < text_.size(); advance()) {
        comment = peek() == '#' || (comment && peek() != '\n' && peek() != '\r');
        if (!comment && !isSpace(peek()) && peek() != ';') {
            return;
        }
    }
}

std::string Lexer::quoted(SourcePlace start) {
    const char mark = peek();
    std::string text;
    for (advance(); at_ < text_.size() && peek() != mark; advance()) {
        if (peek() == '\\' && at_ + 1 < text_.size()) {
            advance();
        }
        text += peek();
    }
    if (at_ == text_.size()) {
        throw SyntaxError(
            start, fmt::format("This {0} is never closed. Add another {0} where the text ends.", mark));
    }
    advance();
    return text;
}

/// A point belongs to it only where that makes a number; anywhere else it joins the steps of a path.
std::string Lexer::run() {
    std::string text;
    const bool inPath = at_ > 0 && (text_[at_ - 1] == '.' || text_[at_ - 1] == '^');
    while (isWordLetter(peek()) ||
           (peek() == '.' && !inPath && std::ranges::all_of(unsignedPartOf(text), isFigure) &&
            (isFigure(peek(1)) || !unsignedPartOf(text).empty()))) {
        text += peek();
        advance();
    }
    return text;
}

Token Lexer::next() {
    skipSpace();
    lastStart_ = {at_, place_};
    Token token{.place = place_};
    if (at_ == text_.size()) {
        return token;
    }
    const char first = peek();
    const bool fraction = first == '.' && isFigure(peek(1)) && (at_ == 0 || isSpace(text_[at_ - 1]));
    if (first == '|' || first == '"') {
        token.kind = first == '|' ? Token::Kind::Word : Token::Kind::Documentation;
        token.text = quoted(token.place);
    } else if (isWordLetter(first) || fraction) {
        token.text = run();
        classify(token);
    } else {
        advance();
        if (std::string_view("(){}^.,!~").find(first) == std::string_view::npos) {
            throw SyntaxError(token.place, "This character has no meaning in Soar. Remove it, or put the "
                                           "word between bars, as in |café|.");
        }
        token = {Token::Kind::Sign, {first}, {}, token.place};
    }
    return token;
}

void Lexer::unread() {
    std::tie(at_, place_) = lastStart_;
}

void Lexer::skipToNextRule() {
    const auto startsRule = [&] {
        return place_.column == 1 && peek() == 's' && peek(1) == 'p' && (isSpace(peek(2)) || peek(2) == '{');
    };
    while (at_ < text_.size() && !startsRule()) {
        advance();
    }
}

} // namespace defilade::rules
