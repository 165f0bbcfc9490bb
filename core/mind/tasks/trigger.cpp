#include "core/mind/tasks/trigger.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace defilade::tasks {

class Trigger::Parser {
public:
    explicit Parser(std::string_view text) : rest_(text) { advance(); }

    Trigger whole() {
        Trigger trigger = joined(Kind::Or, 0);
        if (!word_.empty()) {
            throw Failure(word_ == ")" ? "There is a ) with no ( before it. Remove it."
                                       : fmt::format("Put and or or before {}.", inQuotes(word_)));
        }
        return trigger;
    }

private:
    void advance() {
        rest_ = trimmed(rest_);
        const std::size_t size = std::max<std::size_t>(rest_.find_first_of(" \t\r\n()"), 1);
        word_ = lowered(rest_.substr(0, size));
        rest_.remove_prefix(word_.size());
    }

    bool take(std::string_view word) {
        const bool there = word_ == word;
        if (there) {
            advance();
        }
        return there;
    }

    Trigger joined(Kind kind, int depth) {
        Trigger all;
        all.kind_ = kind;
        do {
            all.parts_.push_back(kind == Kind::Or ? joined(Kind::And, depth) : single(depth));
        } while (take(kind == Kind::Or ? "or" : "and"));
        return all;
    }

    Trigger single(int depth) {
        if (depth > deepest) {
            throw Failure(fmt::format("It is nested more than {} deep. Make it simpler.", deepest));
        }
        Trigger one;
        if (take("not")) {
            one.kind_ = Kind::Not;
            one.parts_.push_back(single(depth + 1));
        } else if (take("(")) {
            one = joined(Kind::Or, depth + 1);
            if (!take(")")) {
                throw Failure("A ( is not closed. Add a ).");
            }
        } else {
            one = leaf();
            advance();
        }
        return one;
    }

    Trigger leaf() const {
        Trigger one;
        if (const std::optional<double> number = parseNumber(word_)) {
            if (*number < 0 || *number > 1) {
                throw Failure(fmt::format("{} is not allowed here. Use a number from 0 to 1.", word_));
            }
            one.number_ = *number;
            return one;
        }
        Names names;
        std::ranges::transform(allFacts(), std::back_inserter(names), &Fact::name);
        one.kind_ = Kind::Fact;
        one.fact_ = std::ranges::find(names, word_) - names.begin();
        if (one.fact_ == names.size()) {
            throw Failure(word_.empty() ? "It ends too soon. Add a name from the blackboard, such as contact."
                                        : fmt::format("There is nothing called {} on the blackboard. {}",
                                                      inQuotes(word_), suggestion(word_, names)));
        }
        return one;
    }

    std::string_view rest_;
    std::string word_;
};

Loaded<Trigger> Trigger::parse(std::string_view text) {
    try {
        return {Parser(text).whole(), {}};
    } catch (const Failure& failure) {
        return {{}, {{.message = failure.what()}}};
    }
}

double Trigger::valueOn(const Blackboard& board) const {
    if (kind_ == Kind::Number || kind_ == Kind::Fact) {
        return kind_ == Kind::Number ? number_ : board.at(fact_);
    }
    double value = kind_ == Kind::And ? 1 : 0;
    for (const Trigger& part : parts_) {
        value =
            kind_ == Kind::And ? std::min(value, part.valueOn(board)) : std::max(value, part.valueOn(board));
    }
    return kind_ == Kind::Not ? 1 - value : value;
}

} // namespace defilade::tasks
