#pragma once

#include "core/mind/rules/rule.h"

namespace defilade::rules {

struct SyntaxError : Failure {
    SyntaxError(SourcePlace where, const std::string& message) : Failure(message), place(where) {}

    SourcePlace place;
};

struct Token {
    enum class Kind : std::uint8_t { End, Sign, Variable, Word, Number, Documentation };

    Kind kind = Kind::End;
    std::string text; ///< A word without its bars.
    Atom number;
    SourcePlace place;

    bool is(std::string_view sign) const { return kind == Kind::Sign && text == sign; }
    bool isWord(std::string_view word) const { return kind == Kind::Word && text == word; }
    bool isTerm() const { return kind == Kind::Variable || kind == Kind::Word || kind == Kind::Number; }
};

/// Cuts rule text into tokens, passing over spaces and comments.
class Lexer {
public:
    explicit Lexer(std::string_view text);

    /// Throws SyntaxError, having got past at least one character.
    Token next();

    /// Goes on to the next line that begins a production, or to the end.
    void skipToNextRule();

    /// Goes back to the start of the token that was last read.
    void unread();

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    void advance();
    void skipSpace();
    std::string quoted(SourcePlace start);
    std::string run();

    std::string_view text_;
    std::size_t at_ = 0;
    SourcePlace place_;
    std::pair<std::size_t, SourcePlace> lastStart_;
};

} // namespace defilade::rules
