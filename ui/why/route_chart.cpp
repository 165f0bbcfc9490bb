#include "ui/why/route_chart.h"

#include "core/base/text.h"
#include "ui/panels/theme.h"
#include "ui/why/plot.h"

#include <QMouseEvent>

#include <numeric>

namespace defilade::ui {
namespace {

/// How many stretches the route is charted in.
constexpr int chartSamples = 400;

/// The share of the chart's height that shows the ground underfoot.
constexpr double groundStrip = 0.07;

/// What the route has run up by that far along it.
template <class Figure>
double totalAt(const RouteProfile& route, double metres, Figure figure) {
    const std::size_t index = route.stepAt(metres);
    const RouteProfile::Step& from = route.steps[index];
    const RouteProfile::Step& to = route.steps[std::min(index + 1, route.steps.size() - 1)];
    const double gap = to.factors.distance - from.factors.distance;
    return std::lerp(figure(from), figure(to),
                     gap > 0 ? std::clamp((metres - from.factors.distance) / gap, 0.0, 1.0) : 0);
}

Point placeAt(const RouteProfile& route, double metres) {
    return {totalAt(route, metres, [](const RouteProfile::Step& step) { return step.place.x; }),
            totalAt(route, metres, [](const RouteProfile::Step& step) { return step.place.y; })};
}

} // namespace

RouteChart::RouteChart(Workspace& workspace)
    : Page(workspace),
      heading_(plainLabel()),
      gist_(plainLabel()),
      key_(new QLabel()),
      plot_(new Plot()),
      distance_(plot_->addAxis(Qt::AlignBottom)),
      cost_(plot_->addAxis(Qt::AlignLeft)),
      height_(plot_->addAxis(Qt::AlignRight)) {
    setObjectName("route-chart");
    setAccessibleName("Cost along the route");
    setMouseTracking(true);
    setMinimumHeight(176);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    plot_->setAccessibleName("Cost along the route");
    for (std::size_t i = 0; i < allFactors.size(); ++i) {
        factors_.push_back(plot_->addBand(distance_, cost_, colourOfFactor(i)));
    }
    for (const Ground ground : allGrounds) {
        grounds_.push_back(plot_->addBand(distance_, cost_, colourOf(ground)));
    }
    land_ = plot_->addLine(distance_, height_, {});
    unit_ = plot_->addLine(distance_, cost_, QPen(lineOf(Affiliation::Friend), 1.5));
    pointer_ = plot_->addLine(distance_, cost_, {});
    heading_->setFont(mapFont(13, QFont::Medium));
    gist_->setFont(mapFont(12));
    key_->setFont(mapFont(11));
    key_->setFixedWidth(172);
    key_->setAlignment(Qt::AlignTop);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 4, 8, 0);
    grid->setVerticalSpacing(1);
    for (QLabel* line : {heading_, gist_}) {
        line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    grid->addWidget(heading_, 0, 0, 1, 2);
    grid->addWidget(gist_, 1, 0, 1, 2);
    grid->addWidget(plot_, 2, 0);
    grid->addWidget(key_, 2, 1);
    grid->setRowStretch(2, 1);
    connect(&workspace, &Workspace::pointerMoved, this, &RouteChart::showPointers);
}

void RouteChart::showEvent(QShowEvent* event) {
    routeExplainer().wantDetour(true);
    Page::showEvent(event);
}

void RouteChart::hideEvent(QHideEvent* /*event*/) {
    routeExplainer().wantDetour(false);
}

QString RouteChart::display(const Agent& agent) {
    const std::shared_ptr<const Explanation>& latest = routeExplainer().explanation();
    const bool routed =
        latest && latest->planned.route && latest->planned.route->total().factors.distance > 0;
    const bool changed = routed && latest != shown_;
    shown_ = routed ? latest : nullptr;
    const bool following = routed && latest->planned.route == agent.navigation.profile;
    along_ = following ? std::optional(agent.navigation.sideTrip == SideTrip::None
                                           ? agent.body.travelled - agent.navigation.profiledAt
                                           : 0)
                       : std::nullopt;
    if (changed) {
        heading_->setText(summary());
        gist_->setText(QString::fromStdString(summaryOf(route(), shown_->planned.weights) + shown_->avoids));
        showCosts();
        showLand();
    }
    showPointers();
    if (!latest) {
        return "Working it out…";
    }
    return routed ? "" : "It has no route at this moment.";
}

QString RouteChart::summary() const {
    if (!shown_) {
        return {};
    }
    const RouteProfile::Step& total = route().total();
    const auto span = [](double seconds) {
        return formatSpan(seconds < 120 ? std::round(seconds) : std::round(seconds / 60) * 60);
    };
    return QString::fromStdString("Length " + formatDistance(total.factors.distance) + "      Time " +
                                  span(total.seconds) + " (likely " + TimeBand::of(total.seconds).text() +
                                  ")      Climb " + formatNumber(std::round(total.climb)) +
                                  " m      Exposed to known opponents " + span(total.exposedSeconds));
}

std::optional<double> RouteChart::pointedAlong() const {
    const std::optional<Point> place = workspace().pointed();
    if (!shown_ || !place) {
        return shown_ ? hovered_ : std::nullopt;
    }
    const auto nearest = std::ranges::min_element(
        route().steps, {}, [&](const RouteProfile::Step& step) { return distance(step.place, *place); });
    const double reach =
        std::max(route().total().factors.distance / 40, workspace().shownScenario().terrain.grid.cellSize);
    return distance(nearest->place, *place) < reach ? std::optional(nearest->factors.distance) : std::nullopt;
}

std::vector<double> RouteChart::ratesBetween(double from, double to) const {
    from = std::max(from, 0.0);
    to = std::min(to, route().total().factors.distance);
    std::vector<double> rates;
    for (const FactorKind& factor : factorsInPlay(shown_->zoned)) {
        const auto amount = [&](const RouteProfile::Step& step) { return step.factors.*factor.amount; };
        rates.push_back((totalAt(route(), to, amount) - totalAt(route(), from, amount)) *
                        shown_->planned.weights.*factor.weight / std::max(to - from, 1e-9));
    }
    return rates;
}

void RouteChart::showCosts() {
    const double whole = route().total().factors.distance;
    const double step = whole / chartSamples;
    std::vector<std::vector<double>> columns;
    std::vector<double> sums;
    for (int i = 0; i <= chartSamples; ++i) {
        columns.push_back(ratesBetween((i - 1) * step, (i + 1) * step));
        sums.push_back(std::reduce(columns.back().begin(), columns.back().end()));
    }
    // One stand-off must not flatten the rest, so it is cut off, and the top of the scale says so.
    std::ranges::sort(sums);
    const double wanted = std::max(1e-6, std::min(sums.back(), 4 * sums[sums.size() * 4 / 5]));
    const double mark = roundNumberBelow(wanted / 2);
    const int marks = static_cast<int>(std::ceil(wanted / mark));
    const double top = marks * mark;
    std::map<double, QString> costs;
    for (int i = 0; i <= marks; ++i) {
        costs[i * mark] = formatCompact(i * mark) + (i == marks && sums.back() > top * 1.001 ? "+" : "");
    }
    Plot::label(*cost_, -groundStrip * top, top, costs);

    const double every = roundNumberBelow(whole / 3);
    std::map<double, QString> distances;
    for (int i = 0; i * every <= whole; ++i) {
        distances[i * every] =
            every >= 1000 ? QString("%1 km").arg(i * every / 1000) : QString("%1 m").arg(i * every);
    }
    Plot::label(*distance_, 0, whole, distances);

    QList<QPointF> line;
    for (int i = 0; i <= chartSamples; ++i) {
        line << QPointF(i * step, 0);
    }
    for (std::size_t factor = 0; factor < factors_.size(); ++factor) {
        factors_[factor].first->replace(line);
        for (int i = 0; i <= chartSamples && factor < columns[i].size(); ++i) {
            line[i].setY(std::min(top, line[i].y() + columns[i][factor]));
        }
        factors_[factor].second->replace(line);
    }
}

void RouteChart::showLand() {
    const Terrain& terrain = workspace().shownScenario().terrain;
    const double whole = route().total().factors.distance;
    const double foot = cost_->min();
    QList<QPointF> heights;
    std::vector<QList<QPointF>> strips(allGrounds.size(), {{0, foot}});
    for (int i = 0; i <= chartSamples; ++i) {
        const double metres = whole * i / chartSamples;
        const Point place = terrain.grid.clamp(placeAt(route(), metres));
        heights << QPointF(
            metres, totalAt(route(), metres, [](const RouteProfile::Step& step) { return step.height; }));
        const Point node = route().steps[route().stepAt(metres)].place;
        const WayPiece* piece = terrain.ways().pieceJoining(node, node);
        const Ground ground = piece != nullptr && isCarriageway(terrain.ways().wayOf(*piece).kind)
                                  ? Ground::Road
                                  : terrain.groundAt(place);
        for (std::size_t k = 0; k < strips.size(); ++k) {
            const double before = strips[k].back().y();
            if (const double level = ground == allGrounds.at(k) ? foot / 5 : foot;
                level != before || i == chartSamples) {
                strips[k] << QPointF(metres, before) << QPointF(metres, level);
            }
        }
    }
    for (std::size_t k = 0; k < strips.size(); ++k) {
        grounds_[k].first->replace({{0, foot}, {whole, foot}});
        grounds_[k].second->replace(strips[k]);
    }
    const QRectF range = QPolygonF(heights).boundingRect();
    const bool hilly = range.height() >= 1;
    land_->setVisible(hilly);
    height_->setVisible(hilly);
    if (hilly) {
        Plot::label(*height_, range.top() - groundStrip * range.height(), range.bottom(),
                    {{range.top(), QString("%1 m").arg(qRound(range.top()))},
                     {range.center().y(), "height"},
                     {range.bottom(), QString("%1 m").arg(qRound(range.bottom()))}});
        land_->replace(heights);
    }
}

void RouteChart::showPointers() {
    if (!shown_ || !isVisible()) {
        return;
    }
    const double whole = route().total().factors.distance;
    const std::optional<double> at = pointedAlong();
    const auto upright = [&](std::optional<double> metres) {
        return metres
                   ? QList<QPointF>{{std::min(*metres, whole), 0}, {std::min(*metres, whole), cost_->max()}}
                   : QList<QPointF>();
    };
    unit_->replace(upright(along_));
    pointer_->replace(upright(at));
    land_->setPen(QPen(palette().color(QPalette::Text), 1));
    pointer_->setPen(QPen(palette().color(QPalette::Text), 1.5));

    const double half = whole / chartSamples;
    const std::vector<double> rates = at ? ratesBetween(*at - half, *at + half) : ratesBetween(0, whole);
    const double sum = std::max(std::reduce(rates.begin(), rates.end()), 1e-9);
    QString rows;
    for (std::size_t i = rates.size(); i-- > 0;) {
        rows += QString("<tr><td><font color='%1'>■</font> %2</td><td align='right'>%3</td><td "
                        "align='right'>%4%</td></tr>")
                    .arg(colourOfFactor(i).name(), capitalised(allFactors.at(i).name),
                         QString::number(rates[i], 'f', rates[i] < 100 ? 2 : 0))
                    .arg(qRound(100 * rates[i] / sum));
    }
    key_->setText(QString("Cost of a metre, %1<table width='100%'>%2</table>")
                      .arg(at ? QString::fromStdString("at " + formatDistance(*at)) : "on average", rows));
}

void RouteChart::mouseMoveEvent(QMouseEvent* event) {
    const double share = plot_->shareAt(event->position() - plot_->pos());
    hovered_ = shown_ && share >= 0 && share <= 1 ? std::optional(share * route().total().factors.distance)
                                                  : std::nullopt;
    workspace().mark(hovered_ ? std::optional(placeAt(route(), *hovered_)) : std::nullopt);
    showPointers();
}

void RouteChart::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (const std::optional<Point> place = workspace().marked()) {
        Q_EMIT sought(*place);
    }
}

void RouteChart::leaveEvent(QEvent* /*event*/) {
    hovered_.reset();
    workspace().mark(std::nullopt);
    showPointers();
}

} // namespace defilade::ui
