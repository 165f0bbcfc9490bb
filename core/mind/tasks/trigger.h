#pragma once

#include "core/base/problem.h"
#include "core/mind/situation.h"

namespace defilade::tasks {

/// One thing that a unit keeps track of, from 0 to 1.
struct Fact {
    std::string name;
    std::string help;
    double (*measure)(const Situation& situation, bool ordered);
};

const std::vector<Fact>& allFacts();

/// The value of each of allFacts().
using Blackboard = std::vector<double>;

/// It is `ordered` while it has a task that has neither ended nor been called off.
Blackboard blackboardOf(const Situation& situation, bool ordered);

/// Facts and numbers joined by and (the least), or (the most) and not (one minus).
class Trigger {
public:
    static constexpr int deepest = 20;

    /// Not binds tightest, and or least.
    static Loaded<Trigger> parse(std::string_view text);

    /// A default-made one is 0.
    double valueOn(const Blackboard& board) const;

private:
    class Parser;

    enum class Kind : std::uint8_t { Number, Fact, Not, And, Or };

    Kind kind_ = Kind::Number;
    double number_ = 0;
    std::size_t fact_ = 0;
    std::vector<Trigger> parts_;
};

} // namespace defilade::tasks
