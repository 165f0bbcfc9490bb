#pragma once

#include "core/mind/rules/rule.h"

#include <memory>
#include <set>
#include <utility>

namespace defilade::rules {

struct Grounds;
using GroundsPtr = std::shared_ptr<const Grounds>;

/// One element of working memory.
struct Element {
    Atom subject;
    Atom attribute;
    Atom value;
    bool proposed = false; ///< It stands for an acceptable preference for an operator.
    bool given = false;    ///< It is the architecture's or the input's, and no preference can remove it.
    std::uint64_t tag = 0; ///< Later elements have higher ones.
    GroundsPtr grounds;    ///< Null in the top state.
};

/// What something in a substate was worked out from, in the states above.
struct Grounds {
    struct Absence {
        const Condition* condition;
        std::vector<Atom> bindings;
    };

    std::vector<Element> elements;
    std::vector<Absence> absences;
};

struct Preference {
    Atom subject;
    Atom attribute;
    Atom value;
    Liking liking = Liking::Acceptable;
    Atom referent;
    std::uint64_t owner = 0; ///< The firing that it lasts as long as; 0 if it has operator support.
    std::size_t level = 0;   ///< That of the state whose rule made it. It goes when that state does.
    std::size_t rule = 0;
    GroundsPtr grounds;
};

/// The elements that rules match, and the preferences that put them there.
class Memory {
public:
    struct Object {
        std::size_t level = 0; ///< Of the highest state that it hangs from. The top state's is 0.
        bool state = false;
        bool choiceChanged = false; ///< For a state: its operator preferences have, since it last decided.
        std::vector<Element> elements;
        std::vector<Preference> preferences;
    };

    Atom create(char letter, std::size_t level, bool state = false);

    /// An empty one for what is not an object, or no longer.
    const Object& operator[](Atom id) const;
    const std::map<Atom, Object>& objects() const { return objects_; }

    /// Null if there is none. The oldest, if there are several.
    const Element* find(Atom subject, Atom attribute) const;
    bool holds(const Element& element) const;

    void give(Atom subject, Atom attribute, Atom value, GroundsPtr grounds = nullptr);

    /// Removes one element that was given.
    void withdraw(Atom subject, Atom attribute, Atom value);

    void prefer(Preference preference);

    template <class Test>
    void dropPreferences(Atom subject, Test test) {
        if (const auto found = objects_.find(subject); found != objects_.end()) {
            std::erase_if(found->second.preferences, [&](const Preference& preference) {
                return test(preference) && touch(found->second, preference);
            });
        }
    }

    void markChoice(Atom state, bool changed) { objects_.at(state).choiceChanged = changed; }

    /// Brings the elements into line with the preferences, and forgets what no longer hangs from one of
    /// `states`, which run from the top down.
    void settle(const std::vector<Atom>& states);

    bool settled() const { return touched_.empty() && !relinked_; }
    /// The attributes whose elements have changed since this was last called.
    AtomSieve takeChanges() { return std::exchange(changes_, {}); }

    /// Call when a state goes.
    void noteLostLink() { relinked_ = true; }

    std::size_t size() const { return size_; }

private:
    /// Always true.
    bool touch(Object& object, const Preference& preference);
    void add(Object& object, Element element);
    void noteRemoval(const Element& element);
    void followPreferences(Atom id, Object& object, Atom attribute);
    void collectGarbage(const std::vector<Atom>& states);

    std::map<Atom, Object> objects_;
    std::set<std::pair<Atom, Atom>> touched_; ///< The subjects and attributes whose preferences have changed.
    std::uint64_t identifiers_ = 0;
    std::uint64_t tags_ = 0;
    AtomSieve changes_;
    std::size_t size_ = 0;
    bool relinked_ = false;
};

} // namespace defilade::rules
