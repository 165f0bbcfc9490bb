#pragma once

#include "core/base/random.h"
#include "core/mind/rules/choice.h"
#include "core/mind/rules/matcher.h"

#include <deque>
#include <variant>

namespace defilade::rules {

/// Some text, which must outlive it, with its atom. That of a literal costs nothing as the program runs.
struct Word {
    template <std::size_t Size>
    // NOLINTNEXTLINE(modernize-avoid-c-arrays,google-explicit-constructor): a literal is an array.
    consteval Word(const char (&literal)[Size]) : Word(std::string_view(literal)) {}
    constexpr explicit Word(std::string_view spelling) : text(spelling), atom(Atom::word(spelling)) {}
    explicit Word(std::string&&) = delete;

    std::string_view text;
    Atom atom;
};

/// A branch of the input link.
struct Percept {
    using Branches = std::vector<Percept>;

    Word attribute;
    std::variant<std::int64_t, double, Word, Branches> value;
};

/// Rules that will not come to rest. The message names them.
struct Runaway : Failure {
    using Failure::Failure;
};

/// Runs Soar's decision cycle on a book of rules, as Soar 9.6 does with learning off and wait-snc on. It is a
/// value: a copy goes on exactly as the original would.
class Reasoner {
public:
    /// Soar's own defaults for the waves of firing in one phase, and for the depth of substates.
    static constexpr int mostWaves = 100;
    static constexpr std::size_t deepestStack = 100;
    static constexpr std::size_t mostElements = 20'000;

    struct State {
        Atom id;
        Atom selected;
        Impasse cause = Impasse::None; ///< In the state above.
        /// What its operators' lasting changes rest on. If any of it goes, so does the state.
        std::map<std::uint64_t, Element> dependencies;
    };

    struct Fired {
        std::uint64_t cycle;
        std::size_t rule;
    };

    /// `random` chooses between operators that are indifferent.
    Reasoner(std::shared_ptr<const RuleBook> book, Random random);

    /// Makes this the whole input link. Branches of one attribute are paired with the last ones by position,
    /// and what is unchanged stays the same element.
    void perceive(const Percept::Branches& input);

    /// Propose, decide and apply. False if nothing fired and no decision changed, in which case another cycle
    /// on the same input would do nothing either. Throws Runaway, after which it must not be run again.
    bool cycle();

    const RuleBook& book() const { return *book_; }
    const Memory& memory() const { return memory_; }
    const std::vector<State>& stack() const { return stack_; }
    Atom outputLink() const { return outputLink_; }
    std::uint64_t cycles() const { return cycles_; }

    /// The latest firings, oldest first, and how often each rule has fired in all.
    const std::deque<Fired>& fired() const { return fired_; }
    const std::vector<std::uint64_t>& firings() const { return firings_; }

    /// What (write …) has said, and the sums that could not be done, since this was last called.
    std::vector<std::string> takeRemarks() { return std::exchange(remarks_, {}); }

    std::string spell(Atom atom) const;

    /// Throws Runaway, naming the rules that have fired most from that cycle on.
    [[noreturn]] void runAway(const std::string& what, std::uint64_t sinceCycle) const;

private:
    /// A match that has been found, and perhaps fired.
    struct Instance {
        Match match;
        std::size_t level = 0;
        bool lasting = false;       ///< It has operator support.
        bool matched = true;        ///< If not, it is waiting to be retracted.
        std::uint64_t owner = 0;    ///< 0 until it fires.
        std::vector<Atom> subjects; ///< Of its preferences.
    };

    /// Keeps a substate's result in place for as long as what it was worked out from.
    struct Justification {
        std::size_t level = 0;
        GroundsPtr grounds;
        std::uint64_t owner = 0;
        std::vector<Atom> subjects;
        bool matched = true;
    };

    struct Sensed {
        Atom attribute;
        Atom value;
        std::vector<Sensed> branches;
    };

    /// What is waiting to fire or retract in the highest state where anything is.
    struct Work {
        std::size_t level;
        bool lasting;
    };

    Atom word(std::string_view text);
    std::vector<Atom> stateIds() const;
    void sense(Atom object, std::vector<Sensed>& before, const Percept::Branches& now);

    /// Brings one element up to date; a blank one is added.
    void renew(Atom object, Sensed& held, const Percept& percept);

    // The cycle.
    void runPhase(bool applying);
    void settle();
    void rematch(const AtomSieve& changes);
    void rematchRules(Matcher& matcher, const AtomSieve& changes);
    void merge(std::size_t rule, std::vector<Match> matches);
    std::optional<Work> nextWork(bool applying) const;

    // Firing.
    Instance instanceOf(const Rule& rule, Match match) const;
    void runWave(Work work);
    std::vector<Preference> fire(std::size_t rule, Instance& instance);
    Atom evaluate(const Rule& rule, const Expression& expression, Instance& instance);
    void retract(std::uint64_t owner, const std::vector<Atom>& subjects);

    // Substates.
    GroundsPtr groundsOf(const Grounds& tested, std::size_t level) const;
    GroundsPtr groundsOf(const Rule& rule, const Instance& instance) const;
    std::vector<Preference> resultsAmong(const std::vector<Preference>& made, std::size_t level) const;
    void noteDependencies(const std::vector<Preference>& made, std::size_t level, const Grounds& grounds);
    void justify(std::vector<Preference>& made, std::size_t level, GroundsPtr grounds);
    bool hasOperatorSupport(const std::vector<Element>& tested, std::size_t level,
                            const std::vector<Preference>& made) const;

    // Deciding.
    void decide();
    bool decideIn(std::size_t level);
    bool keepConsistent(std::size_t lowest);
    void select(std::size_t level, const std::vector<Atom>& candidates);
    void openState(Impasse cause);
    void listItems(const std::vector<Atom>& items, std::size_t level);
    void closeStatesBelow(std::size_t level);

    std::shared_ptr<const RuleBook> book_;
    Random random_;
    Lexicon words_; ///< Those that are not in the book.
    Memory memory_;
    std::vector<State> stack_;
    Atom inputLink_;
    Atom outputLink_;
    std::vector<Sensed> sensed_;
    std::vector<std::vector<Instance>> instances_; ///< For each rule, in order of key.
    std::vector<AtomSieve> consulted_;             ///< By each rule, when it was last matched.
    AtomSieve consultedByAny_;
    std::vector<Justification> justifications_;
    std::uint64_t owners_ = 0;
    std::uint64_t cycles_ = 0;
    bool statesChanged_ = true;
    bool stirred_ = false;
    bool atRest_ = false; ///< The last cycle did nothing, and no match has come or gone since.

    std::deque<Fired> fired_;
    std::vector<std::uint64_t> firings_;
    std::vector<std::string> remarks_;
};

} // namespace defilade::rules
