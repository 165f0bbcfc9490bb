#pragma once

#include "core/base/cancel.h"
#include "core/route/bands.h"
#include "core/route/node_store.h"
#include "core/route/open_list.h"

namespace defilade {

/// D* Lite (Koenig and Likhachev, 2002). It searches from the goal, so that when the start moves or some
/// edges change, most of what it knows still holds and only the rest is repaired.
///
/// Every call takes the graph as it then is. The estimate must never change; for that, make a new search.
template <SearchGraph Graph>
class DStarLite {
public:
    DStarLite(const Graph& graph, NodeId start, NodeId goal)
        : nodes_(graph.nodeLimit()), start_(start), goal_(goal) {
        nodes_.edit(goal).rhs = 0;
        open_.push(keyOf(graph, goal, 0), goal);
    }

    /// The new start may be anywhere.
    void moveStart(const Graph& graph, NodeId start) {
        if (start != start_) {
            // Estimates are rounded down, so the triangle inequality holds only with the 1.
            keyModifier_ += graph.estimate(start_, start) + 1;
            start_ = start;
        }
    }

    /// True when the start has moved so far in all that keys could overflow. Make a new search.
    bool exhausted() const { return keyModifier_ > infiniteCost / 8; }

    /// False if the search has certainly not reached that node.
    bool mayKnow(NodeId node) const { return nodes_.mayHold(node); }

    /// Call for each node whose outgoing edges have changed, before the next search.
    template <SearchObserver Observer = NoObserver>
    void edgesChanged(const Graph& graph, NodeId node, Observer&& observe = {}) {
        const Cost rhs = node == goal_ ? 0 : bestStep(graph, node).second;
        if (rhs != nodes_[node].rhs) {
            setRhs(graph, node, rhs, observe);
        }
    }

    /// Throws Cancelled, after which the search can be taken up again.
    template <SearchObserver Observer = NoObserver>
    SearchResult search(const Graph& graph, Observer&& observe = {}, const std::stop_token& stop = {},
                        std::int64_t budget = unlimited) {
        SearchResult result;
        settled_ = false;
        if constexpr (requires { graph.bandWidth(); } &&
                      std::same_as<std::remove_cvref_t<Observer>, NoObserver>) {
            if (!begun_ && budget == unlimited && keyModifier_ == 0) {
                result.expanded = sweep(graph, stop);
            }
        }
        begun_ = true;
        dropStaleEntries(graph);
        throwIfCancelled(stop);
        for (const OpenList::Entry* top = nextInTurn(); top != nullptr; top = nextInTurn()) {
            if (result.expanded == budget) {
                return result;
            }
            const SearchKey queuedKey = top->key;
            const NodeId node = top->node;
            open_.pop();
            // A key goes out of date only when the start moves.
            if (const SearchKey key = keyModifier_ > 0 ? keyOf(graph, node, queuedKey.second) : queuedKey;
                queuedKey < key) {
                open_.push(key, node);
                continue;
            }
            if (nodes_[node].g > nodes_[node].rhs) {
                lower(graph, node, observe);
            } else {
                raise(graph, node, observe);
            }
            if (++result.expanded % expansionsPerCancelCheck == 0) {
                throwIfCancelled(stop);
            }
        }
        settled_ = true;
        result.cost = nodes_[start_].rhs;
        return result;
    }

    /// Frees what it can, at the cost of a pass over the open nodes.
    void compact() {
        open_.compact([&](const OpenList::Entry& entry) { return isCurrent(entry); });
    }

    std::size_t bytes() const { return nodes_.size() * sizeof(State); }

    /// True if the last search ran to its end, and not out of its budget.
    bool settled() const { return settled_; }

    /// Of the best way that is known from `node` to the goal.
    Cost costFrom(NodeId node) const { return nodes_[node].value(); }

    /// A function that gives the least that the way from a node to the goal can cost. That is the very cost
    /// wherever the search, which must be settled, has been.
    auto boundsOn(const Graph& graph) const {
        return
            [this, &graph, whole = nodes_[start_].rhs, estimate = graph.estimatorFrom(start_)](NodeId node) {
                const Cost known = nodes_[node].g;
                const Cost beyond = whole - estimate(node);
                return known <= beyond ? known : std::max(beyond, graph.estimate(node, goal_));
            };
    }

    /// True if those bounds are close enough to be of use to one who sets out from `node`.
    bool servesFrom(const Graph& graph, NodeId node) const {
        return costFrom(node) < infiniteCost || graph.estimate(start_, node) < nodes_[start_].rhs / 20;
    }

    /// The best way that is known from `node` to the goal; empty if there is none, or if it leads through
    /// values that a repair has left out of date.
    std::vector<NodeId> pathFrom(const Graph& graph, NodeId node) const {
        std::vector<NodeId> path{node};
        for (Cost left = infiniteCost; path.back() != goal_;) {
            const auto [next, cost] = bestStep(graph, path.back());
            if (cost >= left) {
                return {};
            }
            left = cost;
            path.push_back(next);
        }
        return path;
    }

    /// Visits the nodes whose values are not what they were in `before`, an earlier copy of this search.
    template <class Visit>
    void forEachChangeFrom(const DStarLite& before, Visit visit) const {
        nodes_.forEach([&](NodeId node, const State& state) {
            if (state.g != before.nodes_[node].g || state.rhs != before.nodes_[node].rhs) {
                visit(node);
            }
        });
    }

    /// Tells `observe` of every node that is open or closed. Its g is the cost to the goal, and its h the
    /// estimate from the start, without the key modifier.
    template <SearchObserver Observer>
    void report(const Graph& graph, Observer&& observe) const {
        nodes_.forEach([&](NodeId node, const State& state) {
            if (state.value() < infiniteCost) {
                tell(graph, node, observe);
            }
        });
    }

private:
    struct State {
        Cost g = infiniteCost;
        Cost rhs = infiniteCost; ///< What g should be, going by the node's successors.

        Cost value() const { return std::min(g, rhs); }
        bool open() const { return g != rhs; }
    };

    struct Reached {
        NodeId node{};
        Cost cost = 0;
    };
    /// Room for the work on one band.
    struct Batch {
        std::vector<NodeId> closing;
        std::vector<Reached> improved;
    };

    SearchKey keyOf(const Graph& graph, NodeId node, Cost value) const {
        return {value + graph.estimate(start_, node) + keyModifier_, value};
    }

    bool isCurrent(const OpenList::Entry& entry) const {
        const State& state = nodes_[entry.node];
        // Both are worked out first, so that there is no branch to guess wrongly.
        const bool open = state.open();
        const bool latest = state.value() == entry.key.second;
        return open && latest;
    }

    /// Does a first search a band at a time, which is several times quicker, and leaves just what taking the
    /// nodes in turn would have. Returns how many it has closed.
    std::int64_t sweep(const Graph& graph, const std::stop_token& stop) {
        thread_local const auto kept = std::make_unique<Bands>();
        Bands& bands = *kept;
        bands.reset(graph.bandWidth(), graph.estimate(start_, goal_));
        bands.push(0, goal_);
        std::int64_t closed = 0;
        Batch batch;
        do {
            closed += closeBand(graph, bands, batch);
        } while (nodes_[start_].rhs >= bands.limit() && !stop.stop_requested() && bands.advance());

        open_ = {};
        const std::vector<NodeId> last = bands.present();
        bands.forEach([&](NodeId node) {
            if (nodes_[node].open()) {
                open_.push(keyOf(graph, node, nodes_[node].rhs), node);
            }
        });
        // Some of the last band were not needed.
        const SearchKey enough{nodes_[start_].rhs, nodes_[start_].rhs};
        NoObserver nobody;
        for (const NodeId node : last) {
            if (nodes_[node].g < infiniteCost && !(keyOf(graph, node, nodes_[node].g) < enough)) {
                raise(graph, node, nobody);
                --closed;
            }
        }
        return closed;
    }

    /// A node that gets cheaper within the band is closed again. Each step is done for many nodes before the
    /// next step, so that the processor has several in hand at once.
    std::int64_t closeBand(const Graph& graph, Bands& bands, Batch& batch) {
        constexpr std::size_t ahead = 6; // Nodes, for which edges are fetched early.
        const std::vector<NodeId>& band = bands.present();
        const auto estimate = graph.estimatorFrom(start_);
        auto& [closing, improved] = batch;
        std::int64_t closed = 0;
        for (std::size_t done = 0; done < band.size();) {
            closing.resize(std::max(closing.size(), band.size() - done));
            std::size_t count = 0;
            for (; done < band.size(); ++done) {
                closing[count] = band[done];
                count += nodes_[band[done]].open() ? 1 : 0;
            }
            for (std::size_t i = 0; i < std::min(count, ahead); ++i) {
                graph.prefetch(closing[i], true);
            }
            improved.clear();
            for (std::size_t i = 0; i < count; ++i) {
                graph.prefetch(closing[std::min(i + ahead, count - 1)], true);
                // One that came before it in the band may have made it cheaper, or have been itself.
                State& state = nodes_.edit(closing[i]);
                if (!state.open()) {
                    continue;
                }
                closed += state.g == infiniteCost ? 1 : 0;
                state.g = state.rhs;
                relaxEdges<true>(graph, closing[i], state.g, nodes_, &State::rhs,
                                 [&](NodeId previous, Cost through) {
                                     nodes_.edit(previous).rhs = through;
                                     batch.improved.emplace_back() = {previous, through};
                                 });
            }
            for (Reached& one : improved) {
                one.cost += estimate(one.node);
            }
            for (const Reached& one : improved) {
                bands.push(one.cost, one.node);
            }
        }
        return closed;
    }

    /// Null once the start is settled.
    const OpenList::Entry* nextInTurn() {
        const OpenList::Entry* top =
            open_.top([&](const OpenList::Entry& entry) { return isCurrent(entry); });
        const State& start = nodes_[start_];
        const bool wanted =
            top != nullptr &&
            (start.rhs > start.g || top->key < SearchKey{start.value() + keyModifier_, start.value()});
        return wanted ? top : nullptr;
    }

    /// Those with high keys never come to the top, and over many repairs would pile up.
    void dropStaleEntries(const Graph& graph) {
        if (open_.size() > nodes_.size() / 2) {
            open_ = {};
            nodes_.forEach([&](NodeId node, const State& state) {
                if (state.open()) {
                    open_.push(keyOf(graph, node, state.value()), node);
                }
            });
        }
    }

    /// The successor that is cheapest to go on through, and the cost to the goal that way.
    std::pair<NodeId, Cost> bestStep(const Graph& graph, NodeId node) const {
        std::pair best{node, infiniteCost};
        graph.forEachEdgeFrom(node, [&](NodeId next, Cost cost) {
            if (cost + nodes_[next].g < best.second) {
                best = {next, cost + nodes_[next].g};
            }
        });
        return best;
    }

    template <class Observer>
    void lower(const Graph& graph, NodeId node, Observer& observe) {
        State& state = nodes_.edit(node);
        state.g = state.rhs;
        tell(graph, node, observe);
        relaxEdges<true>(graph, node, state.g, nodes_, &State::rhs,
                         [&](NodeId previous, Cost through) { setRhs(graph, previous, through, observe); });
    }

    template <class Observer>
    void raise(const Graph& graph, NodeId node, Observer& observe) {
        State& state = nodes_.edit(node);
        const Cost old = std::exchange(state.g, infiniteCost);
        if (state.open()) {
            open_.push(keyOf(graph, node, state.rhs), node);
        }
        tell(graph, node, observe);
        graph.forEachEdgeInto(node, [&](NodeId previous, Cost cost) {
            if (nodes_[previous].rhs == old + cost) {
                edgesChanged(graph, previous, observe);
            }
        });
    }

    /// Each node whose g and rhs differ has an entry in the open list for the lesser.
    template <class Observer>
    void setRhs(const Graph& graph, NodeId node, Cost rhs, Observer& observe) {
        State& state = nodes_.edit(node);
        const bool queued = state.g < std::min(state.rhs, rhs);
        state.rhs = rhs;
        if (state.open() && !queued) {
            prefetchEdges<true>(graph, node);
            open_.push(keyOf(graph, node, state.value()), node);
        }
        tell(graph, node, observe);
    }

    template <class Observer>
    void tell([[maybe_unused]] const Graph& graph, [[maybe_unused]] NodeId node, Observer& observe) const {
        if constexpr (!std::same_as<std::remove_cv_t<Observer>, NoObserver>) {
            const State& state = nodes_[node];
            const NodeStatus settled = state.g < infiniteCost ? NodeStatus::Closed : NodeStatus::Unreached;
            observe(node, state.open() ? NodeStatus::Open : settled, state.value(),
                    graph.estimate(start_, node));
        }
    }

    NodeStore<State> nodes_;
    OpenList open_;
    NodeId start_;
    NodeId goal_;
    Cost keyModifier_ = 0;
    bool begun_ = false;
    bool settled_ = false;
};

} // namespace defilade
