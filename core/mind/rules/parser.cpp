#include "core/base/text.h"
#include "core/mind/rules/compile.h"
#include "core/mind/rules/token_stream.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace defilade::rules {
namespace {

constexpr std::size_t mostVariables = 300;
constexpr std::size_t mostTokens = 3000;
constexpr long deepestNesting = 30;
constexpr std::size_t mostProblems = 20;

void readFlags(TokenStream& in) {
    while (in.token().kind == Token::Kind::Documentation ||
           (in.token().kind == Token::Kind::Word && in.token().text.starts_with(':'))) {
        const Token flag = in.take();
        if (flag.isWord(":o-support") || flag.isWord(":i-support")) {
            in.rule.support = flag.isWord(":o-support") ? Support::Operator : Support::Instantiation;
        } else if (flag.kind == Token::Kind::Word && !flag.isWord(":default")) {
            throw SyntaxError(flag.place,
                              inQuotes(flag.text) +
                                  " is not supported. The flags are :o-support, :i-support and :default.");
        }
    }
}

Rule readRule(TokenStream& in) {
    in.expect("{", "a { after sp");
    if (in.token().kind != Token::Kind::Word) {
        in.unexpected("the rule's name");
    }
    in.rule.place = in.token().place;
    in.rule.name = in.take().text;
    readFlags(in);
    in.rule.conditions = readConditions(in);
    in.expect("-->", "another condition, or --> and the actions");
    in.rule.actions = readActions(in);
    in.expect("}", "another action, or a } to end the rule");
    compile(in.rule);
    return std::move(in.rule);
}

/// Settings that a file needs in Soar itself, and that are always so here, are passed over.
void readSetting(Lexer& lexer, const Token& command) {
    std::string line = command.text;
    for (Token word = lexer.next(); word.kind != Token::Kind::End && word.place.line == command.place.line;
         word = lexer.next()) {
        line += ' ' + word.text;
    }
    lexer.unread();
    static const std::set<std::string> harmless{"soar wait-snc on", "waitsnc --on", "waitsnc -e",
                                                "chunk never",      "chunk off",    "learn --off"};
    if (!harmless.contains(line) && command.text != "watch" && command.text != "trace") {
        throw SyntaxError(command.place,
                          command.kind == Token::Kind::Word
                              ? fmt::format("The command {} is not supported. A rule file holds productions, "
                                            "each as sp {{name … --> …}}.",
                                            inQuotes(line))
                              : fmt::format("{} is outside any rule. Check the braces of the rule before it.",
                                            inQuotes(command.text)));
    }
}

} // namespace

const Token& TokenStream::token() {
    return token_ ? *token_ : token_.emplace(lexer_->next());
}

Token TokenStream::take() {
    Token taken = token();
    token_.reset();
    if (++taken_ > mostTokens) {
        throw SyntaxError(taken.place,
                          fmt::format("A rule can have at most {} words and signs. Split it.", mostTokens));
    }
    return taken;
}

bool TokenStream::accept(std::string_view sign) {
    return token().is(sign) && take().is(sign);
}

void TokenStream::expect(std::string_view sign, std::string_view what) {
    if (!accept(sign)) {
        unexpected(what);
    }
}

void TokenStream::unexpected(std::string_view what) {
    const Token found = token();
    lexer_->unread();
    if (found.is("@") || found.is("&")) {
        throw SyntaxError(found.place, found.is("@") ? "Long-term memories are not supported. Remove the @."
                                                     : "Soar no longer has the & preference. Remove it.");
    }
    throw SyntaxError(
        found.place,
        fmt::format("Expected {}, but {}.{}", what,
                    found.kind == Token::Kind::End ? "the file ends" : "found " + inQuotes(found.text),
                    rule.name.empty() || rule.place.line == found.place.line
                        ? ""
                        : fmt::format(" This is in the rule {}, which begins on line {}.",
                                      inQuotes(rule.name), rule.place.line)));
}

Term TokenStream::term(std::string_view what) {
    if (!token().isTerm()) {
        unexpected(what);
    }
    const Token taken = take();
    if (taken.kind != Token::Kind::Variable) {
        return {.constant = taken.kind == Token::Kind::Number ? taken.number : words_->add(taken.text)};
    }
    const auto found = std::ranges::find(rule.variables, taken.text);
    const Term variable = found != rule.variables.end()
                              ? Term{static_cast<int>(found - rule.variables.begin())}
                              : freshVariable();
    rule.variables[variable.variable] = taken.text;
    return variable;
}

Term TokenStream::freshVariable() {
    if (rule.variables.size() == mostVariables) {
        throw SyntaxError(
            token().place,
            fmt::format("A rule can have at most {} variables and steps of paths. Split it.", mostVariables));
    }
    rule.variables.emplace_back("this object");
    return {static_cast<int>(rule.variables.size()) - 1};
}

std::shared_ptr<int> TokenStream::nest() {
    if (nesting_.use_count() > deepestNesting) {
        throw SyntaxError(token().place,
                          fmt::format("Brackets can be at most {} deep. Split the rule.", deepestNesting));
    }
    return nesting_;
}

Loaded<RuleBook> parseRules(std::string_view text) {
    if (!isUtf8(text) || text.find('\0') != std::string_view::npos) {
        return {{}, {{"line 1, column 1", "The file is not UTF-8 text. Save it as plain text in UTF-8."}}};
    }
    RuleBook book;
    Problems problems;
    std::map<std::string, int> lines;
    Lexer lexer(text);
    while (problems.size() < mostProblems) {
        try {
            const Token command = lexer.next();
            if (command.kind == Token::Kind::End) {
                break;
            }
            if (!command.isWord("sp")) {
                readSetting(lexer, command);
                continue;
            }
            TokenStream in(lexer, book.words);
            const Rule& rule = book.rules.emplace_back(readRule(in));
            if (const auto [first, fresh] = lines.emplace(rule.name, rule.place.line); !fresh) {
                throw SyntaxError(
                    rule.place, fmt::format("The rule at line {} is also called {}. Give each its own name.",
                                            first->second, inQuotes(rule.name)));
            }
        } catch (const SyntaxError& error) {
            problems.push_back(
                {fmt::format("line {}, column {}", error.place.line, error.place.column), error.what()});
            lexer.skipToNextRule();
        }
    }
    return {problems.empty() ? std::optional(std::move(book)) : std::nullopt, problems};
}

SourcePlace placeOf(const Problem& problem) {
    const std::vector<std::string_view> words = split(problem.where, ' ');
    const auto number = [&](std::size_t i) {
        return static_cast<int>(parseNumber(split(words.at(i), ',').front()).value_or(1));
    };
    return {number(1), number(3)};
}

} // namespace defilade::rules
