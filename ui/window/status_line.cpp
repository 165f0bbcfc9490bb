#include "ui/window/status_line.h"

#include "core/record/moments.h"
#include "ui/layers/layer_kind.h"
#include "ui/panels/place_form.h"
#include "ui/panels/theme.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace defilade::ui {
namespace {

QString runningInWords(const Recording& run, Tick target) {
    const bool toTheEnd =
        !run.empty() && target >= run.tickLength().ticksIn(run.scenarioAt(run.end()).timeLimit);
    return QString::fromStdString("Running ahead to " + (toTheEnd ? "the end" : momentOf(run, target)) + "…");
}

} // namespace

StatusLine::StatusLine(Workspace& workspace)
    : workspace_(&workspace), place_(plainLabel()), hint_(plainLabel({}, "muted")) {
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    place_->setObjectName("place");
    place_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(place_, 1);
    hint_->setObjectName("hint");
    hint_->setMinimumWidth(1);
    addWidget(hint_);

    QLabel* working = plainLabel("Planning…", "muted");
    auto* progress = new QProgressBar();
    progress->setRange(0, 0);
    progress->setFixedSize(90, 10);
    auto* cancel = new QToolButton();
    cancel->setText("Cancel");
    cancel->setToolTip("Stop planning. The next edit starts it again.");
    cancel->setStyleSheet("padding: 0 6px");
    connect(cancel, &QToolButton::clicked, &workspace, &Workspace::stopWork);
    QLabel* hash = plainLabel({}, "muted");
    hash->setObjectName("hash");
    hash->setToolTip("<qt>Two runs with the same hash at the same time went the same way. The command line "
                     "prints it too.</qt>");
    for (QWidget* part : std::initializer_list<QWidget*>{working, progress, cancel, hash}) {
        addPermanentWidget(part);
    }
    working->hide();
    progress->hide();
    cancel->hide();

    // Only work that is still going at two looks in a row is worth a mention.
    auto* watch = new QTimer(this);
    connect(watch, &QTimer::timeout, this, [=, this, wasBusy = false]() mutable {
        const bool busy = workspace_->busy() &&
                          (!workspace_->player().playing() || workspace_->player().run().catchingUp());
        const std::optional<Tick> target = workspace_->player().runningTo();
        working->setText(target ? runningInWords(workspace_->player().recording(), *target) : "Planning…");
        working->setVisible(wasBusy && busy);
        wasBusy = busy;
        progress->setVisible(working->isVisible());
        cancel->setVisible(working->isVisible());
    });
    watch->start(250);

    connect(&workspace.document(), &Document::opened, this, [this] { describe(std::nullopt); });
    connect(&workspace, &Workspace::pictureChanged, this, [this] { describe(pointed_); });

    const Player* player = &workspace.player();
    const auto showHash = [=] {
        const Recording& recording = player->recording();
        const Tick now = player->frame().tick;
        QString text;
        if (!recording.empty() && !player->playing()) {
            text = QString("Seed %1").arg(recording.orders.front().scenario->seed);
            // Before anything has happened, runs that will part have the same one.
            if (now > Tick()) {
                text +=
                    QString::fromStdString(" · hash " + formatHash(upTo(recording.marks, now).back().hash));
            }
        }
        hash->setText(text);
    };
    connect(player, &Player::frameChanged, this, showHash);
    connect(player, &Player::stateChanged, this, showHash);
}

void StatusLine::showHint(const QString& hint) {
    hint_->setText(hint);
}

void StatusLine::describe(std::optional<Point> place) {
    pointed_ = place;
    if (!place) {
        place_->clear();
        return;
    }
    const Terrain& terrain = workspace_->shownScenario().terrain;
    const int decimals = terrain.grid.cellSize < 5 ? 1 : 0;
    QStringList parts{shownPlace(toDecimetres(*place), terrain),
                      QString("Height %1 m").arg(terrain.heightAt(*place), 0, 'f', 1),
                      titleOf(terrain.groundAt(*place))};
    if (const WayPiece* piece = terrain.ways().pieceBeside(*place, WayLevel::Ground)) {
        parts.back() = QString::fromStdString(workspace_->shownScenario().ways.at(piece->way).id.text);
    }
    for (const auto& [layer, field] : workspace_->fields().byLayer) {
        const double value = workspace_->fields().valueAt(*field, terrain.grid, *place);
        if (const LayerKind& kind = layerKinds().at(layer);
            kind.scale && kind.scale->printed && !std::isnan(value)) {
            parts << QString("%1: %2").arg(kind.title).arg(value, 0, 'f', decimals);
        }
    }
    place_->setText(parts.join("      "));
}

} // namespace defilade::ui
