#include "core/mind/rules/inspection.h"

#include <algorithm>

namespace defilade::rules {
namespace {

constexpr std::size_t deepestShown = 40;
constexpr std::size_t mostLeaves = 100'000;

std::string operatorName(const Reasoner& reasoner, Atom id) {
    const Element* name = reasoner.memory().find(id, Atom::word("name"));
    return reasoner.spell(name != nullptr ? name->value : id);
}

/// `budget` bounds the work on objects that are reached in many ways.
void addLeaves(const Reasoner& reasoner, std::vector<Atom>& path, const std::string& prefix,
               std::vector<std::string>& leaves, std::size_t& budget) {
    for (const Element& element : reasoner.memory()[path.back()].elements) {
        if (budget == 0) {
            return;
        }
        --budget;
        const std::string name = prefix + reasoner.spell(element.attribute);
        if (!element.value.isIdentifier()) {
            leaves.push_back(name + '=' + reasoner.spell(element.value));
        } else if (path.size() < deepestShown && std::ranges::count(path, element.value) == 0) {
            path.push_back(element.value);
            addLeaves(reasoner, path, name + '.', leaves, budget);
            path.pop_back();
        }
    }
}

std::string supportOf(const Memory::Object& object, const Element& element) {
    if (element.given) {
        return "given";
    }
    return std::ranges::any_of(object.preferences,
                               [&](const Preference& one) {
                                   return one.attribute == element.attribute && one.value == element.value &&
                                          one.owner == 0;
                               })
               ? "lasting"
               : "derived";
}

std::vector<MemoryBranch> branchesOf(const Reasoner& reasoner, Atom id, std::set<Atom>& met,
                                     std::size_t depth) {
    const Memory::Object& object = reasoner.memory()[id];
    std::map<std::pair<std::string, std::uint64_t>, const Element*> inOrder;
    for (const Element& element : object.elements) {
        inOrder.emplace(std::pair{reasoner.spell(element.attribute), element.tag}, &element);
    }
    std::vector<MemoryBranch> branches;
    for (const auto& [key, element] : inOrder) {
        const bool opens =
            element->value.isIdentifier() && depth < deepestShown && met.insert(element->value).second;
        branches.push_back(
            {key.first, reasoner.spell(element->value) + (element->proposed ? " +" : ""),
             supportOf(object, *element),
             opens ? branchesOf(reasoner, element->value, met, depth + 1) : std::vector<MemoryBranch>()});
    }
    return branches;
}

std::string preferencesFor(const Reasoner& reasoner, const Memory::Object& state, Atom candidate) {
    constexpr std::array words{"acceptable", "rejected",    "required",     "prohibited",  "best",
                               "worst",      "indifferent", "better than ", "worse than ", "indifferent to "};
    std::set<std::string> parts;
    for (const Preference& preference : state.preferences) {
        if (preference.attribute == operatorWord && preference.value == candidate) {
            parts.insert(words.at(static_cast<std::size_t>(preference.liking)) +
                         operatorName(reasoner, preference.referent));
        }
    }
    std::string text;
    for (const std::string& part : parts) {
        text += (text.empty() ? "" : ", ") + part;
    }
    return text;
}

} // namespace

std::vector<std::string> goalStackOf(const Reasoner& reasoner) {
    std::vector<std::string> names;
    for (const Reasoner::State& state : reasoner.stack()) {
        if (state.cause != Impasse::None) {
            names.push_back("(operator " + std::string(nameOf(state.cause)) + ')');
        }
        if (state.selected) {
            names.push_back(operatorName(reasoner, state.selected));
        }
    }
    return names;
}

std::vector<std::string> outputOf(const Reasoner& reasoner) {
    std::vector<Atom> path{reasoner.outputLink()};
    std::vector<std::string> leaves;
    std::size_t budget = mostLeaves;
    addLeaves(reasoner, path, "", leaves, budget);
    std::ranges::sort(leaves);
    return leaves;
}

std::vector<Proposal> proposalsOf(const Reasoner& reasoner) {
    std::vector<Proposal> proposals;
    for (std::size_t level = 0; level < reasoner.stack().size(); ++level) {
        const Reasoner::State& state = reasoner.stack()[level];
        const Memory::Object& object = reasoner.memory()[state.id];
        std::set<Atom> listed;
        for (const Preference& one : object.preferences) {
            if (one.attribute == operatorWord &&
                (one.liking == Liking::Acceptable || one.liking == Liking::Require) &&
                listed.insert(one.value).second) {
                proposals.push_back({level, operatorName(reasoner, one.value),
                                     preferencesFor(reasoner, object, one.value), one.rule,
                                     one.value == state.selected});
            }
        }
    }
    return proposals;
}

std::vector<MemoryBranch> memoryOf(const Reasoner& reasoner) {
    std::set<Atom> met;
    std::ranges::for_each(reasoner.stack(), [&](const Reasoner::State& state) { met.insert(state.id); });
    std::vector<MemoryBranch> states;
    for (const Reasoner::State& state : reasoner.stack()) {
        states.push_back({states.empty() ? "top state" : "substate", reasoner.spell(state.id), "given",
                          branchesOf(reasoner, state.id, met, 0)});
    }
    return states;
}

} // namespace defilade::rules
