// Input, matching, and the phases of the cycle.
#include "core/mind/rules/reasoner.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace defilade::rules {

Reasoner::Reasoner(std::shared_ptr<const RuleBook> book, Random random)
    : book_(std::move(book)),
      random_(random),
      instances_(book_->rules.size()),
      firings_(book_->rules.size()) {
    const Atom top = stack_.emplace_back(State{memory_.create('S', 0, true)}).id;
    const Atom links = memory_.create('I', 0);
    memory_.give(top, word("type"), word("state"));
    memory_.give(top, word("superstate"), word("nil"));
    memory_.give(top, word("io"), links);
    memory_.give(links, word("input-link"), inputLink_ = memory_.create('I', 0));
    memory_.give(links, word("output-link"), outputLink_ = memory_.create('I', 0));
    word("operator");
}

Atom Reasoner::word(std::string_view text) {
    return book_->words.find(Atom::word(text)) != nullptr ? Atom::word(text) : words_.add(text);
}

std::string Reasoner::spell(Atom atom) const {
    switch (atom.kind) {
    case Atom::Kind::Identifier:
        return fmt::format("{}{}", static_cast<char>(atom.bits & 0xFFU), atom.bits >> 8U);
    case Atom::Kind::Integer:
        return std::to_string(atom.whole());
    case Atom::Kind::Real:
        return fmt::format("{:.3f}", atom.number());
    default:
        const std::string* text = book_->words.find(atom);
        if (text == nullptr) {
            text = words_.find(atom);
        }
        return text != nullptr ? *text : "";
    }
}

std::vector<Atom> Reasoner::stateIds() const {
    std::vector<Atom> ids(stack_.size());
    std::ranges::transform(stack_, ids.begin(), &State::id);
    return ids;
}

void Reasoner::perceive(const Percept::Branches& input) {
    sense(inputLink_, sensed_, input);
}

void Reasoner::sense(Atom object, std::vector<Sensed>& before, const Percept::Branches& now) {
    const auto attributeOf = [](const Percept& percept) { return percept.attribute.atom; };
    if (std::ranges::equal(before, now, {}, &Sensed::attribute, attributeOf)) {
        for (std::size_t i = 0; i < now.size(); ++i) {
            renew(object, before[i], now[i]);
        }
        return;
    }
    std::vector<Sensed> old = std::exchange(before, {});
    for (const Percept& percept : now) {
        const auto former = std::ranges::find(old, attributeOf(percept), &Sensed::attribute);
        renew(object, before.emplace_back(former != old.end() ? std::exchange(*former, {}) : Sensed()),
              percept);
    }
    for (const Sensed& gone : old) {
        if (gone.attribute) {
            memory_.withdraw(object, gone.attribute, gone.value);
        }
    }
}

void Reasoner::renew(Atom object, Sensed& held, const Percept& percept) {
    const auto* branches = std::get_if<Percept::Branches>(&percept.value);
    const auto* text = std::get_if<Word>(&percept.value);
    Atom value = text != nullptr ? text->atom : Atom();
    if (const auto* whole = std::get_if<std::int64_t>(&percept.value)) {
        value = Atom::integer(*whole);
    } else if (const auto* real = std::get_if<double>(&percept.value)) {
        value = Atom::real(*real);
    }
    if (branches != nullptr ? !held.value.isIdentifier() : held.value != value) {
        if (held.attribute) {
            memory_.withdraw(object, held.attribute, held.value);
        }
        held = {held.attribute ? held.attribute : word(percept.attribute.text),
                branches != nullptr ? memory_.create('I', 0) : value};
        memory_.give(object, held.attribute, text != nullptr ? word(text->text) : held.value);
    }
    if (branches != nullptr) {
        sense(held.value, held.branches, *branches);
    }
}

bool Reasoner::cycle() {
    ++cycles_;
    stirred_ = false;
    settle();
    if (atRest_) {
        return false;
    }
    runPhase(false);
    decide();
    settle();
    runPhase(true);
    atRest_ = !stirred_;
    return stirred_;
}

void Reasoner::settle() {
    if (!memory_.settled()) {
        memory_.settle(stateIds());
    }
    for (std::size_t level = 1; level < stack_.size(); ++level) {
        if (!std::ranges::all_of(stack_[level].dependencies,
                                 [&](const auto& entry) { return memory_.holds(entry.second); })) {
            closeStatesBelow(level - 1);
            memory_.markChoice(stack_[level - 1].id, true);
            memory_.settle(stateIds());
        }
    }
    if (memory_.size() > mostElements || words_.size() > mostElements) {
        runAway(fmt::format("Working memory has grown past {} elements", mostElements), 0);
    }
    if (const AtomSieve changes = memory_.takeChanges(); !changes.empty() || statesChanged_) {
        rematch(changes);
    }
}

void Reasoner::rematchRules(Matcher& matcher, const AtomSieve& changes) {
    consulted_.resize(instances_.size());
    consultedByAny_ = {};
    for (std::size_t i = 0; i < instances_.size(); ++i) {
        const Rule& rule = book_->rules[i];
        if (!statesChanged_ && !consulted_[i].meets(changes)) {
            consultedByAny_.add(consulted_[i]);
            continue;
        }
        std::optional<std::vector<Match>> matches = matcher.matchesOf(rule);
        if (!matches) {
            throw Runaway(fmt::format("The rule {} (line {}) matches in more than {} ways, or takes over {} "
                                      "tries to match. Narrow its conditions.",
                                      rule.name, rule.place.line, Matcher::mostMatches, Matcher::mostTries));
        }
        consulted_[i] = matcher.consulted();
        consultedByAny_.add(consulted_[i]);
        merge(i, std::move(*matches));
    }
}

void Reasoner::rematch(const AtomSieve& changes) {
    const bool bearsOnRules = statesChanged_ || consultedByAny_.meets(changes);
    if (!bearsOnRules && justifications_.empty()) {
        return;
    }
    const std::vector<Atom> states = stateIds();
    Matcher matcher(memory_, states, [this](Atom atom) { return spell(atom); });
    if (bearsOnRules) {
        rematchRules(matcher, changes);
    }
    atRest_ = atRest_ && !statesChanged_;
    statesChanged_ = false;
    for (Justification& held : justifications_) {
        held.matched = held.matched &&
                       std::ranges::all_of(held.grounds->elements,
                                           [&](const Element& element) { return memory_.holds(element); }) &&
                       std::ranges::all_of(held.grounds->absences, [&](const Grounds::Absence& absence) {
                           return matcher.stillAbsent(absence);
                       });
        atRest_ = atRest_ && held.matched;
    }
}

/// What has fired and no longer matches stays until it is retracted. What has not fired simply goes.
void Reasoner::merge(std::size_t rule, std::vector<Match> matches) {
    const auto unchanged = [](const Instance& instance, const Match& match) {
        return instance.matched && instance.match.key == match.key;
    };
    if (std::ranges::equal(instances_[rule], matches, unchanged)) {
        return;
    }
    atRest_ = false;
    std::vector<Instance> before = std::exchange(instances_[rule], {});
    auto old = before.begin();
    const auto passOver = [&] {
        old->matched = false;
        if (old->owner != 0) {
            instances_[rule].push_back(std::move(*old));
        }
        ++old;
    };
    for (Match& match : matches) {
        while (old != before.end() && old->match.key < match.key) {
            passOver();
        }
        const bool known = old != before.end() && old->match.key == match.key;
        instances_[rule].push_back(known ? std::move(*old++)
                                         : instanceOf(book_->rules[rule], std::move(match)));
        instances_[rule].back().matched = true;
    }
    while (old != before.end()) {
        passOver();
    }
}

std::optional<Reasoner::Work> Reasoner::nextWork(bool applying) const {
    std::optional<Work> next;
    const auto offer = [&](Work work) {
        if ((applying || !work.lasting) &&
            (!next || std::pair{work.level, work.lasting} < std::pair{next->level, next->lasting})) {
            next = work;
        }
    };
    for (const std::vector<Instance>& ofRule : instances_) {
        for (const Instance& instance : ofRule) {
            if (instance.owner == 0 || !instance.matched) {
                offer({instance.level, instance.lasting && instance.matched});
            }
        }
    }
    for (const Justification& held : justifications_) {
        if (!held.matched) {
            offer({held.level, false});
        }
    }
    return next;
}

// The highest state goes first, and its elaborations before its applications. Once a state has no more to
// elaborate, its decision is checked against its preferences. One that no longer holds ends an apply phase.
void Reasoner::runPhase(bool applying) {
    std::optional<std::size_t> previous;
    for (int waves = 0;; ++waves) {
        std::optional<Work> work = nextWork(applying);
        std::optional<std::size_t> quiet;
        if (!work) {
            quiet = stack_.size();
        } else if (previous && work->level > *previous) {
            quiet = previous;
        } else if (previous && work->lasting) {
            quiet = work->level;
        }
        if (quiet && !keepConsistent(*quiet)) {
            work = applying ? std::nullopt : nextWork(false);
        }
        if (!work) {
            return;
        }
        if (waves == mostWaves) {
            runAway(fmt::format("The rules are still firing after {} rounds in one phase", mostWaves),
                    cycles_);
        }
        previous = work->level;
        runWave(*work);
        settle();
    }
}

void Reasoner::runAway(const std::string& what, std::uint64_t sinceCycle) const {
    std::map<std::size_t, int> counts;
    for (const Fired& one : fired_) {
        if (one.cycle >= sinceCycle) {
            ++counts[one.rule];
        }
    }
    int most = 0;
    std::ranges::for_each(counts, [&](const auto& entry) { most = std::max(most, entry.second); });
    std::vector<std::string> names;
    for (const auto& [rule, count] : counts) {
        if (count * 3 >= most && count > 0 && names.size() < 8) {
            names.push_back(
                fmt::format("{} (line {})", book_->rules[rule].name, book_->rules[rule].place.line));
        }
    }
    throw Runaway(fmt::format("{}. Look at {}.", what, listOf(names, "and")));
}

} // namespace defilade::rules
