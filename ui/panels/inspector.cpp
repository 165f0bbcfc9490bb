#include "ui/panels/inspector.h"

#include "core/base/text.h"
#include "core/io/gis/geotiff.h"
#include "core/scenario/parameters.h"
#include "ui/panels/parameter_form.h"
#include "ui/panels/route_summary.h"
#include "ui/panels/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollBar>

namespace defilade::ui {
namespace {

QLabel* wrappedNote(const QString& text) {
    QLabel* label = plainLabel(text, "muted");
    label->setWordWrap(true);
    return label;
}

} // namespace

Inspector::Inspector(Workspace& workspace) : workspace_(&workspace) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(290);
    connect(&workspace, &Workspace::pictureChanged, this, &Inspector::refresh);
    connect(&workspace.document(), &Document::opened, this, [this] { subject_.reset(); });
}

Inspector::Subject Inspector::subject() const {
    const Scenario& scenario = workspace_->shownScenario();
    const Selection selected = workspace_->document().selection().whole();
    if (const Unit* unit = scenario.find(selected.unit())) {
        return {selected, {unit->goal.has_value(), unit->waypoints.empty(), unit->patrol.empty()}};
    }
    if (const Hazard* hazard = scenario.find(selected.hazard())) {
        return {selected,
                {hazard->position.has_value(), hazard->known, hazard->effect == HazardEffect::Delay}};
    }
    return {};
}

void Inspector::refresh() {
    if (const Subject now = subject(); subject_ != now) {
        const bool sameThing = subject_ && std::get<Selection>(*subject_) == std::get<Selection>(now);
        const int scrolled = sameThing ? verticalScrollBar()->value() : 0;
        subject_ = now;
        build();
        verticalScrollBar()->setValue(scrolled);
    }
    for (const ParameterForm* form : forms_) {
        form->display(workspace_->shownScenario());
    }
}

void Inspector::build() {
    // One of its editors may be what is calling.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    forms_.clear();
    auto* page = new QWidget();
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(12, 10, 12, 12);
    layout->setSpacing(5);
    setWidget(page);

    const Scenario& scenario = workspace_->shownScenario();
    const Selection& selection = workspace_->document().selection();
    if (const Unit* unit = scenario.find(selection.unit())) {
        buildForUnit(*unit);
    } else if (const Hazard* hazard = scenario.find(selection.hazard())) {
        buildForHazard(*hazard);
    } else {
        buildForScenario();
    }
    layout->addStretch();
}

template <class Owner, class Reach>
void Inspector::addRows(const std::vector<std::string>& keys, Reach reach) {
    Document* document = &workspace_->document();
    auto* form = forms_.emplace_back(new ParameterForm(*document));
    form->setEnabled(!document->readOnly());
    widget()->layout()->addWidget(form);
    connect(form, &ParameterForm::committed, this, &Inspector::refresh);

    const auto rowFor = [&](const Parameter<Owner>& described) {
        const auto get = [described, reach](const Scenario& scenario) {
            return described.get(*reach(scenario));
        };
        const auto set = [described, reach, document](const Value& value, Gesture gesture) {
            Scenario next = *document->scenario();
            Selection selection = document->selection();
            if (Owner* owner = reach(next)) {
                described.set(*owner, value);
                selection.name = described.key == "id" ? std::get<std::string>(value) : selection.name;
                document->edit("Change " + QString::fromStdString(described.label), std::move(next), gesture,
                               selection);
            }
        };
        const Description& description = described;
        return ParameterForm::Row{description, get, set};
    };
    for (const std::string& key : keys) {
        if (key != lowered(key)) {
            form->addHeading(QString::fromStdString(key));
        }
        for (const Parameter<Owner>& described : parametersOf<Owner>()) {
            if (key.ends_with('.') ? described.key.starts_with(key) : described.key == key) {
                form->addRow(rowFor(described));
            }
        }
    }
}

void Inspector::buildForUnit(const Unit& unit) {
    const auto reach = [id = unit.id](auto& scenario) { return scenario.find(id); };
    addRows<Unit>({"id"}, reach);
    if (unit.goal) {
        addRows<Unit>({"Weights", "weights.", "Route"}, reach);
        widget()->layout()->addWidget(new RouteSummary(*workspace_, unit.id));
    } else if (unit.patrol.empty()) {
        widget()->layout()->addWidget(
            wrappedNote("It stands still. To move it in a run, use Set Goal (G) or Draw Patrol (P)."));
    }
    std::vector<std::string> keys{"Unit", "side", "symbol", "position", "facing", "speed", "height"};
    if (unit.goal) {
        keys.insert(keys.end(), {"Planning", "goal", unit.waypoints.empty() ? "" : "waypoints", "planner",
                                 "stand_off", "memory"});
    } else if (!unit.patrol.empty()) {
        keys.insert(keys.end(), {"Patrol", "patrol", "patrol_mode"});
    }
    keys.insert(keys.end(), {"Sensor", "sensor."});
    addRows<Unit>(keys, reach);
}

void Inspector::buildForHazard(const Hazard& hazard) {
    std::vector<std::string> keys{"id"};
    if (hazard.position) {
        keys.insert(keys.end(), {"position", "radius"});
    }
    keys.insert(keys.end(), {"laid_by", "known"});
    if (!hazard.known) {
        keys.insert(keys.end(), {"Finding it", "detection."});
    }
    keys.insert(keys.end(), {"Entering it", "effect.chance", "effect.kind",
                             hazard.effect == HazardEffect::Delay ? "effect.delay" : ""});
    addRows<Hazard>(keys, [id = hazard.id](auto& scenario) { return scenario.find(id); });
}

void Inspector::buildForScenario() {
    addRows<Scenario>({"name", "description", "Run", "start", "seed", "tick", "time_limit", "Terrain"},
                      [](auto& scenario) { return &scenario; });
    const Terrain& terrain = workspace_->shownScenario().terrain;
    const Grid& grid = terrain.grid;
    const QString crs = QString::fromStdString(nameOfCrs(terrain.crs));
    widget()->layout()->addWidget(
        wrappedNote(QString("%1 × %2 cells of %3 m\n").arg(grid.columns).arg(grid.rows).arg(grid.cellSize) +
                    (crs.isEmpty() ? "A plain grid of metres" : crs)));
    for (const Ground ground : allGrounds) {
        addRows<GroundTraits>({titleOf(ground).toStdString(), "passable", "pace", "exposure", "height"},
                              [ground](auto& scenario) { return &scenario.grounds[ground]; });
    }
}

} // namespace defilade::ui
