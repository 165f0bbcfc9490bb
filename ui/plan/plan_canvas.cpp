#include "ui/plan/plan_canvas.h"

#include "core/plans/check_plans.h"
#include "ui/document/plan_edits.h"
#include "ui/paint/symbols.h"
#include "ui/panels/theme.h"

#include <QMouseEvent>
#include <QToolTip>

namespace defilade::ui {
namespace {

/// Below this the words cannot be read, so a fitted view scrolls instead.
constexpr double smallestFit = 0.62;

/// Pixels.
constexpr double grabReach = 9;

} // namespace

PlanCanvas::PlanCanvas(Workspace& workspace) : workspace_(&workspace) {
    setObjectName("plan-canvas");
    setAccessibleName("Plan graph");
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setMinimumSize(260, 150);
    connect(&workspace.document(), &Document::selectionChanged, this, [this] { chosen_.reset(); });
}

void PlanCanvas::setPlan(const PlanId& plan) {
    if (plan_ != plan) {
        plan_ = plan;
        fitted_ = true;
    }
    refresh();
}

void PlanCanvas::refresh() {
    const ScenarioPtr& authored = workspace_->document().scenario();
    if (checked_ != authored) {
        checked_ = authored;
        problems_ = checkPlans(*authored);
    }
    graph_ = PlanGraph::of(workspace_->shownScenario(), plan_, workspace_->player().frame(), problems_,
                           workspace_->fog());
    if (fitted_ && drag_ == Drag::Nothing) {
        fit();
    }
    update();
}

void PlanCanvas::fit() {
    const QRectF all = graph_.bounds().adjusted(-8, -4, 8, 4);
    fitted_ = true;
    scale_ = std::clamp(std::min(width() / all.width(), height() / all.height()), smallestFit, 1.0);
    origin_ = -all.topLeft() * scale_ + QPointF(0, std::max(0.0, height() - all.height() * scale_) / 2);
    // What does not fit is scrolled to whatever is selected, or else running.
    const auto running = std::ranges::find(graph_.nodes, Progress::Running, &PlanGraph::Node::progress);
    const PlanGraph::Node* wanted = graph_.find(workspace_->document().selection().command());
    if (wanted == nullptr && running != graph_.nodes.end()) {
        wanted = &*running;
    }
    if (wanted != nullptr) {
        const QPointF beyond = pixelOf(wanted->box.bottomRight()) +
                               QPointF(2 * columnPitch, rowPitch) * scale_ - QPointF(width(), height());
        origin_ -= QPointF(std::clamp(beyond.x(), 0.0, std::max(0.0, all.width() * scale_ - width())),
                           std::clamp(beyond.y(), 0.0, std::max(0.0, all.height() * scale_ - height())));
    }
    update();
}

bool PlanCanvas::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event)) {
        const PlanGraph::Node* node = graph_.nodeAt(placeAt(help->pos()));
        const std::optional<PlanGraph::Arrow> port = portAt(help->pos());
        const QString tip = node != nullptr ? node->tip : "";
        const QString advice =
            port && port->green ? "Drag to what follows a success." : "Drag to what follows a failure.";
        QToolTip::showText(help->globalPos(), port || node != nullptr ? plainTip(port ? advice : tip) : "",
                           this);
        return true;
    }
    // Delete is then about the arrow.
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        key != nullptr && event->type() == QEvent::ShortcutOverride && chosen_ &&
        (key->key() == Qt::Key_Delete || key->key() == Qt::Key_Backspace)) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void PlanCanvas::keyPressEvent(QKeyEvent* event) {
    if (chosen_ && (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace)) {
        setArrow(*chosen_, false);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void PlanCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), palette().base());
    if (graph_.nodes.empty()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(
            rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
            "Select some units, and click a command above.\nEach new command follows the one that is "
            "selected. Drag from a green or a red dot for more arrows.");
        return;
    }
    painter.save();
    painter.translate(origin_);
    painter.scale(scale_, scale_);
    for (const auto& [arrow, curve] : graph_.arrows) {
        paintArrow(painter, curve, arrow.green, arrow == chosen_);
    }
    const PlanGraph::Node* from = drag_ == Drag::Arrow ? graph_.find(drawn_.from) : nullptr;
    for (const PlanGraph::Node& node : graph_.nodes) {
        paintNode(painter, node, palette(),
                  from != nullptr ? graph_.nodeAt(placeAt(mouse_)) == &node
                                  : workspace_->document().selection().includes(Selection::of(node.id)));
    }
    if (from != nullptr) {
        paintArrow(painter, curveOfArrow(from->port(drawn_.green), placeAt(mouse_), drawn_.green),
                   drawn_.green, false);
    }
    painter.restore();
    if (const std::optional<QPointF> cross = crossOfArrow()) {
        drawBadge(painter, *cross, "×", colours::ink, Qt::white);
    }
}

void PlanCanvas::resizeEvent(QResizeEvent* /*event*/) {
    if (fitted_) {
        fit();
    }
}

std::optional<PlanGraph::Arrow> PlanCanvas::portAt(QPointF pixel) const {
    for (const PlanGraph::Node& node : graph_.nodes) {
        for (const bool green : {true, false}) {
            if (node.hasPorts && QLineF(pixelOf(node.port(green)), pixel).length() <= grabReach) {
                return PlanGraph::Arrow{node.id, {}, green};
            }
        }
    }
    return std::nullopt;
}

/// Where to click to remove the arrow that is selected.
std::optional<QPointF> PlanCanvas::crossOfArrow() const {
    const auto found =
        std::ranges::find_if(graph_.arrows, [&](const auto& arrow) { return arrow.first == chosen_; });
    return found != graph_.arrows.end()
               ? std::optional(pixelOf(found->second.pointAtPercent(0.5)) - QPointF(0, 14))
               : std::nullopt;
}

void PlanCanvas::mousePressEvent(QMouseEvent* event) {
    Document& document = workspace_->document();
    mouse_ = pressedAt_ = event->position();
    moved_ = false;
    drag_ = Drag::View;
    if (event->button() != Qt::LeftButton) {
        return;
    }
    const std::optional<QPointF> cross = crossOfArrow();
    if (const PlanGraph::Node* node = graph_.nodeAt(placeAt(mouse_));
        chosen_ && cross && QLineF(*cross, mouse_).length() <= grabReach) {
        drag_ = Drag::Nothing;
        setArrow(*chosen_, false);
    } else if (const std::optional<PlanGraph::Arrow> port = portAt(mouse_)) {
        drag_ = Drag::Arrow;
        drawn_ = *port;
    } else if (node != nullptr) {
        drag_ = Drag::Node;
        gesture_ = document.beginGesture();
        grip_ = node->box.topLeft() - placeAt(mouse_);
        const bool extending = (event->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier)) != 0;
        std::vector<Selection> items = extending ? document.selection().items() : std::vector<Selection>();
        if (const Selection item = Selection::of(node->id); std::erase(items, item) == 0) {
            items.insert(items.begin(), item);
        } else {
            drag_ = Drag::Nothing;
        }
        Q_EMIT workspace_->wantsTool("select");
        document.select(Selection::of(items));
    }
}

void PlanCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF shift = event->position() - std::exchange(mouse_, event->position());
    moved_ = drag_ != Drag::Nothing && (moved_ || (mouse_ - pressedAt_).manhattanLength() >= 4);
    setCursor(portAt(mouse_) || drag_ == Drag::Arrow ? Qt::CrossCursor : Qt::ArrowCursor);
    if (moved_ && drag_ == Drag::View) {
        origin_ += shift;
        fitted_ = false;
    } else if (moved_ && drag_ == Drag::Node) {
        moveNode(placeAt(mouse_) + grip_);
    }
    update();
}

void PlanCanvas::mouseReleaseEvent(QMouseEvent* event) {
    const Drag drag = std::exchange(drag_, Drag::Nothing);
    const QPointF place = placeAt(event->position());
    if (const PlanGraph::Node* node = graph_.nodeAt(place);
        drag == Drag::Arrow && node != nullptr && moved_) {
        setArrow({drawn_.from, node->id, drawn_.green}, true);
    } else if (drag == Drag::View && !moved_ && event->button() == Qt::LeftButton) {
        workspace_->document().select({});
        chosen_ = graph_.arrowAt(place, 5 / scale_);
    }
    update();
}

void PlanCanvas::wheelEvent(QWheelEvent* event) {
    const QPointF place = placeAt(event->position());
    scale_ = std::clamp(scale_ * std::pow(1.0015, event->angleDelta().y()), 0.25, 2.0);
    origin_ = event->position() - place * scale_;
    fitted_ = false;
    update();
}

void PlanCanvas::setArrow(const PlanGraph::Arrow& arrow, bool present) {
    Scenario next = *workspace_->document().scenario();
    if (Command* command = next.find(arrow.from)) {
        Names& arrows = arrow.green ? command->success : command->failure;
        if (!present) {
            std::erase(arrows, arrow.to.text);
        } else if (std::ranges::count(arrows, arrow.to.text) == 0) {
            arrows.push_back(arrow.to.text);
        }
        keepStarted(next, arrow.to);
        workspace_->document().edit(present ? "Draw Arrow" : "Remove Arrow", std::move(next));
    }
}

// Once one box has been put somewhere, the others stay where they are too.
void PlanCanvas::moveNode(QPointF place) {
    constexpr double grain = 4;
    Document& document = workspace_->document();
    Scenario next = *document.scenario();
    for (const auto& [id, laid] : layOut(next, plan_)) {
        Command& command = *next.find(id);
        if (!command.handling.locked) {
            command.node = laid;
        }
    }
    if (Command* command = next.find(document.selection().command())) {
        command->node = Point{std::round(place.x() / grain), std::round(place.y() / grain)} * grain;
        document.edit("Move Command", std::move(next), gesture_);
    }
}

} // namespace defilade::ui
