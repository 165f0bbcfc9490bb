#pragma once

#include "core/mind/situation.h"

namespace defilade {

/// What others may know of a mind's state.
struct MindReport {
    std::optional<Stance> stance; ///< As its team-mates count it, if that is not its decision's.
    bool stalled = false;         ///< It has no bound that it can make, and so is not waited for.
    bool aimsAtTarget = false;    ///< It moves on its group's target.
    bool heedsCombatDanger = true;
    bool catches = false;            ///< It arrests opponents who come near.
    std::vector<double> activations; ///< Of its goals, if it has any.
};

/// Decides for one unit. It is shown a Situation, and never the world. A kind of mind derives from
/// CopyableMind, and is described by a MindKind.
class Mind {
public:
    virtual ~Mind() = default;

    virtual std::unique_ptr<Mind> clone() const = 0;

    /// Called after each look round. Throws Failure to stop the unit for good.
    virtual Decision think(const Situation& situation) = 0;

    /// Called in its place while a command holds the unit. To follow the route is then to carry out the
    /// command, with this decision's weights. Anything else puts the command off for as long as it lasts.
    virtual Decision thinkUnderOrders(const Situation& /*situation*/) { return {}; }

    /// Likewise while it follows a leader. To follow the route is then to do as the leader does. By default
    /// it does, and fires on sight.
    virtual Decision thinkAsFollower(const Situation& situation);

    /// What is worth reporting of a new decision, which has just been acted on; nothing if it is no news.
    virtual Cause news(const Decision& before, const Decision& now, SideTrip trip);

    /// What it has had to say since this was last called, and has not said before.
    virtual std::vector<std::string> takeRemarks() { return {}; }

    virtual MindReport inspect(const Unit& /*unit*/) const { return {}; }

    /// True if, until it senses something or must rest, it would go on deciding just as it last did. It is
    /// then not asked.
    virtual bool idle() const { return false; }

    /// False if, after an edit, the unit needs a new mind of this kind.
    virtual bool suits(const Scenario& /*scenario*/, const Unit& /*unit*/) const { return true; }
};

template <class Self>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): only Self derives from it.
class CopyableMind : public Mind {
public:
    std::unique_ptr<Mind> clone() const final {
        return std::make_unique<Self>(static_cast<const Self&>(*this));
    }
};

/// For MindKind::make, where a mind needs nothing to begin with.
template <class Kind>
std::unique_ptr<Mind> makeMind(const Scenario& /*scenario*/, const Unit& /*unit*/, std::uint64_t /*seed*/) {
    return std::make_unique<Kind>();
}

/// A mind as a value: a copy thinks on by itself.
class OwnedMind {
public:
    OwnedMind() = default;
    explicit OwnedMind(std::unique_ptr<Mind> mind) : mind_(std::move(mind)) {}
    OwnedMind(const OwnedMind& other) : mind_(other.mind_ ? other.mind_->clone() : nullptr) {}
    OwnedMind(OwnedMind&&) noexcept = default;
    OwnedMind& operator=(OwnedMind other) noexcept {
        std::swap(mind_, other.mind_);
        return *this;
    }
    ~OwnedMind() = default;

    Mind* operator->() { return mind_.get(); }
    const Mind* operator->() const { return mind_.get(); }

    /// For a view of one kind of mind. Null if it is of another.
    template <class Kind>
    const Kind* as() const {
        return dynamic_cast<const Kind*>(mind_.get());
    }

private:
    std::unique_ptr<Mind> mind_;
};

} // namespace defilade
