#include "core/route/leg_planner.h"

namespace defilade {
namespace {

constexpr float unreached = std::numeric_limits<float>::quiet_NaN();

template <class Graph>
Polyline placesOfNodes(const Graph& graph, const std::vector<NodeId>& nodes) {
    Polyline places(nodes.size());
    std::ranges::transform(nodes, places.begin(), [&](NodeId node) { return graph.placeOf(node); });
    return places;
}

template <class Graph>
void fillCostsTo(const Graph& graph, Point goal, Raster<float>& costs, const std::stop_token& stop) {
    const auto note = [&](NodeId node, NodeStatus status, Cost g, Cost /*h*/) {
        if (status == NodeStatus::Closed) {
            // A cell with a way through it has the cheaper of the two costs, which comes first.
            graph.forEachCellOf(node, [&](Cell cell) {
                if (std::isnan(costs.at(cell))) {
                    costs.set(cell, static_cast<float>(inMetres(g)));
                }
            });
        }
    };
    const Unguided<Graph, true> backwards{&graph};
    AStar<Unguided<Graph, true>>().search(backwards, graph.nodeAt(goal), backwards.nowhere(), note, stop);
}

/// False for a node of a grid whose edges all end where the search has never been.
template <class Graph>
bool mayBearOn([[maybe_unused]] const Graph& searched, const DStarLite<Graph>& search, NodeId node) {
    if constexpr (std::same_as<Graph, PricedGraph>) {
        const TerrainGraph& graph = searched.map();
        if (graph.ways().marked(graph.cellOf(node), WayNetwork::noded)) {
            return true;
        }
        const CellRect near = CellRect::of(graph.cellOf(node)).grown(1).within(graph.grid().cells());
        return std::ranges::any_of(std::array<Cell, 4>{{{near.left, near.top},
                                                        {near.right - 1, near.top},
                                                        {near.left, near.bottom - 1},
                                                        {near.right - 1, near.bottom - 1}}},
                                   [&](Cell corner) { return search.mayKnow(graph.nodeAt(corner)); });
    }
    return true;
}

} // namespace

template <class Self, class Use>
auto LegPlanner::onItsGraph(Self& self, Use use) {
    return self.graph_.mobility().mesh ? use(MeshGraph(self.graph_), self.onMesh_)
                                       : use(PricedGraph(self.graph_), self.onGrid_);
}

LegPlanner LegPlanner::towards(Point goal, Planner planner, TerrainGraph graph) {
    LegPlanner leg(planner, std::move(graph), {});
    leg.goal_ = goal;
    return leg;
}

bool LegPlanner::leadsTo(Point goal, const TerrainGraph& graph) const {
    return graph.mobility().mesh || graph.onWay(goal) || graph_.onWay(goal_)
               ? goal == goal_
               : graph.grid().cellAt(goal) == graph.grid().cellAt(goal_);
}

template <class Observer>
SearchResult LegPlanner::begin(const Observer& observe, std::int64_t budget, const std::stop_token& stop) {
    onGrid_ = {};
    onMesh_ = {};
    guided_.reset();
    repaired_ = false;
    if (!graph_.canStandAt(start_) || !graph_.canStandAt(goal_)) {
        return {};
    }
    return onItsGraph(*this, [&](const auto& graph, auto& searches) {
        const NodeId from = graph.nodeAt(start_);
        const NodeId to = graph.nodeAt(goal_);
        const auto watch = observe(graph);
        return planner_ == Planner::AStar
                   ? searches.aStar.emplace().search(graph, from, to, watch, stop, budget)
                   : searches.dStarLite.emplace(graph, from, to).search(graph, watch, stop, budget);
    });
}

// A search grows at least as the square of its cost, and an expansion of a repair takes some three times as
// long as a fresh one. Near the goal, a whole search takes less time than finding out what has changed.
std::int64_t LegPlanner::repairBudget() const {
    constexpr double alwaysAllowed = 4000;
    const double share = fresh_.found() && result_.found() && fresh_.cost > 0
                             ? std::min(1.0, inMetres(result_.cost) / inMetres(fresh_.cost))
                             : 1;
    const auto expanded = static_cast<double>(fresh_.expanded);
    // With landmarks no repair is on show, so none is tried that would not pay.
    if (const double afresh = expanded * share * share * share;
        expanded > 5 * alwaysAllowed || graph_.landmarks()) {
        return afresh < 200 ? 0 : static_cast<std::int64_t>(afresh / 4);
    }
    return static_cast<std::int64_t>(std::max(alwaysAllowed, expanded / 5));
}

SearchResult LegPlanner::searchFrom(const TerrainGraph& graph, Point start, const std::stop_token& stop) {
    // Cells. Any nearer, and a whole search takes hardly longer than a guided one.
    constexpr double longWay = 100;
    const TerrainGraph before = std::exchange(graph_, graph);
    const Point formerStart = std::exchange(start_, start);
    shelved_ = false;
    const bool far = onGrid_.dStarLite && distance(start, goal_) > longWay * graph.grid().cellSize;
    const bool guided = (far || guided_) && !graph.landmarks() && !graph.mobility().mesh &&
                        graph.canStandAt(start) && graph.canStandAt(goal_);
    result_ = guided ? followGuide(before, formerStart, stop) : mendOrBegin(before, stop);
    return result_;
}

SearchResult LegPlanner::followGuide(const TerrainGraph& before, Point formerStart,
                                     const std::stop_token& stop) {
    const PricedGraph priced(graph_);
    const NodeId from = priced.nodeAt(start_);
    const NodeId to = priced.nodeAt(goal_);
    const auto searchOf = [&](const TerrainGraph& lasting) {
        if (onGrid_.dStarLite && onGrid_.dStarLite->settled() && before.sameAs(lasting)) {
            return *onGrid_.dStarLite;
        }
        const PricedGraph safer(lasting);
        DStarLite<PricedGraph> search(safer, from, to);
        search.search(safer, NoObserver(), stop);
        return search;
    };
    const auto guide = Guide<PricedGraph>::of(priced, graph_, from, {priced.placeOf(to)},
                                              guided_ ? guided_->guide : nullptr, searchOf);
    guided_ = std::make_shared<Guided>(Guided{guide, {priced, *guide, from, to, stop}, before, formerStart});
    onGrid_ = {};
    repaired_ = false;
    return guided_->search.result();
}

LegPlanner LegPlanner::inFull(const std::stop_token& stop) const {
    if (!guided_ || !graph_.sameRulesAs(guided_->before)) {
        return guided_ || shelved_ ? afresh(planner_, unlimited, {}, stop) : *this;
    }
    LegPlanner whole = towards(goal_, planner_, guided_->before);
    whole.searchFrom(guided_->before, guided_->formerStart, stop);
    whole.graph_ = graph_;
    whole.start_ = start_;
    whole.result_ = whole.mendOrBegin(guided_->before, stop);
    return whole;
}

SearchResult LegPlanner::mendOrBegin(const TerrainGraph& before, const std::stop_token& stop) {
    const bool mendable = graph_.sameRulesAs(before) && graph_.landmarks() == before.landmarks() &&
                          graph_.canStandAt(start_) && graph_.canStandAt(goal_);
    const SearchResult result = onItsGraph(*this, [&](const auto& searched, auto& searches) {
        auto& search = searches.dStarLite;
        const std::int64_t budget = mendable && search && !search->exhausted() ? repairBudget() : 0;
        std::vector<NodeId> changed = budget > 0 ? searched.nodesChangedFrom(before) : std::vector<NodeId>();
        std::erase_if(changed, [&](NodeId node) { return !mayBearOn(searched, *search, node); });
        if (budget > 0 && (!graph_.landmarks() || std::ssize(changed) < 2 * budget)) {
            // A crowd has no room for a second copy of each search.
            searches.unrepaired = graph_.landmarks() ? std::nullopt : search;
            search->moveStart(searched, searched.nodeAt(start_));
            for (const NodeId node : changed) {
                search->edgesChanged(searched, node);
            }
            if (const SearchResult repair = search->search(searched, NoObserver(), stop, budget);
                search->settled()) {
                repaired_ = true;
                return repair;
            }
        }
        return fresh_ = begin([](const auto& /*graph*/) { return NoObserver(); }, unlimited, stop);
    });
    if (onGrid_.dStarLite && graph_.landmarks()) {
        onGrid_.dStarLite->compact();
    }
    return result;
}

LegPlanner LegPlanner::afresh(Planner planner, std::int64_t budget, const Watcher& watch,
                              const std::stop_token& stop) const {
    LegPlanner fresh = towards(goal_, planner, graph_);
    fresh.start_ = start_;
    const auto watcherOn = [&](const auto& graph) {
        return [&](NodeId node, NodeStatus status, Cost g, Cost h) {
            if (status == NodeStatus::Closed && watch) {
                watch(graph.placeOf(node), g + h);
            }
        };
    };
    fresh.result_ = fresh.begin(watcherOn, budget, stop);
    return fresh;
}

void LegPlanner::forEachRepairedCell(const std::function<void(Cell)>& visit) const {
    if (guided_) {
        inFull().forEachRepairedCell(visit);
    }
    onItsGraph(*this, [&](const auto& graph, const auto& searches) {
        if (searches.dStarLite && searches.unrepaired) {
            searches.dStarLite->forEachChangeFrom(*searches.unrepaired,
                                                  [&](NodeId node) { graph.forEachCellOf(node, visit); });
        }
    });
}

void LegPlanner::shelve() {
    onGrid_ = {};
    onMesh_ = {};
    guided_.reset();
    repaired_ = false;
    shelved_ = true;
}

std::size_t LegPlanner::bytes() const {
    const auto held = [](const auto& searches) {
        return (searches.aStar ? searches.aStar->bytes() : 0) +
               (searches.dStarLite ? searches.dStarLite->bytes() : 0);
    };
    return sizeof *this + held(onGrid_) + held(onMesh_) +
           (guided_ ? guided_->guide->bytes() + guided_->search.bytes() : 0);
}

Polyline LegPlanner::wayBehind(Point place) const {
    if (shelved_ || guided_) {
        return inFull().wayBehind(place);
    }
    return onItsGraph(*this, [&](const auto& graph, const auto& searches) {
        if (searches.aStar) {
            return placesOfNodes(graph, searches.aStar->pathTo(graph.nodeAt(place)));
        }
        return searches.dStarLite
                   ? placesOfNodes(graph, searches.dStarLite->pathFrom(graph, graph.nodeAt(place)))
                   : Polyline();
    });
}

Polyline LegPlanner::points() const {
    if (guided_) {
        const PricedGraph priced(graph_);
        return placesOfNodes(priced, guided_->search.path(priced));
    }
    return wayBehind(planner_ == Planner::AStar ? goal_ : start_);
}

std::vector<Cell> LegPlanner::path() const {
    const Polyline places = points();
    std::vector<Cell> cells(places.size());
    std::ranges::transform(places, cells.begin(), [&](Point place) { return graph_.grid().cellAt(place); });
    return cells;
}

SearchMap LegPlanner::map() const {
    if (shelved_ || guided_) {
        return inFull().map();
    }
    const Grid& grid = graph_.grid();
    SearchMap map{{grid, NodeStatus::Unreached}, {grid, unreached}, {grid, unreached}};
    onItsGraph(*this, [&](const auto& graph, const auto& searches) {
        std::tuple<NodeStatus, float, float> values;
        const std::function<void(Cell)> fill = [&](Cell cell) {
            // A cell with a way through it shows the cheaper of the two.
            if (map.g.at(cell) <= std::get<1>(values)) {
                return;
            }
            map.status.set(cell, std::get<0>(values));
            map.g.set(cell, std::get<1>(values));
            map.h.set(cell, std::get<2>(values));
        };
        const auto note = [&](NodeId node, NodeStatus status, Cost g, Cost h) {
            values = {status, static_cast<float>(inMetres(g)), static_cast<float>(inMetres(h))};
            graph.forEachCellOf(node, fill);
            if (graph_.mobility().mesh && !graph.isOfWay(node)) {
                map.triangles.push_back(
                    {static_cast<Mesh::Index>(node), status, std::get<1>(values), std::get<2>(values)});
            }
        };
        if (searches.aStar) {
            searches.aStar->report(graph, note);
        } else if (searches.dStarLite) {
            searches.dStarLite->report(graph, note);
        }
    });
    std::ranges::sort(map.triangles, {}, &SearchMap::Node::triangle);
    return map;
}

Raster<float> costToGoal(const TerrainGraph& graph, Point goal, const std::stop_token& stop) {
    Raster<float> costs(graph.grid(), unreached);
    if (const Point place = graph.footholdOf(goal).value_or(goal); graph.canStandAt(place)) {
        if (graph.mobility().mesh) {
            fillCostsTo(MeshGraph(graph), place, costs, stop);
        } else {
            fillCostsTo(PricedGraph(graph), place, costs, stop);
        }
    }
    return costs;
}

} // namespace defilade
