#pragma once

#include "core/mind/rules/lexer.h"

#include <memory>

namespace defilade::rules {

/// What the readers of conditions and of actions share: the tokens, and the rule that is being read. Whatever
/// finds a fault throws SyntaxError.
class TokenStream {
public:
    TokenStream(Lexer& lexer, Lexicon& words) : lexer_(&lexer), words_(&words) {}

    Rule rule;

    const Token& token();
    Token take();

    /// Takes the token if it is that sign.
    bool accept(std::string_view sign);

    /// `what` is as in "a ) to close the condition".
    void expect(std::string_view sign, std::string_view what);
    [[noreturn]] void unexpected(std::string_view what);

    /// Takes a variable or a constant.
    Term term(std::string_view what);

    /// A variable that the text does not name.
    Term freshVariable();

    /// Call on going into brackets, and keep the result until coming out. It bounds the depth of recursion.
    std::shared_ptr<int> nest();

private:
    Lexer* lexer_;
    Lexicon* words_;
    std::optional<Token> token_;
    std::size_t taken_ = 0;
    std::shared_ptr<int> nesting_ = std::make_shared<int>();
};

/// Up to the arrow, which it leaves.
std::vector<Condition> readConditions(TokenStream& in);

/// Up to the closing brace, which it leaves.
std::vector<Action> readActions(TokenStream& in);

} // namespace defilade::rules
