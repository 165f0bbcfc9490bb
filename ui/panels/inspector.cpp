#include "ui/panels/inspector.h"

#include "core/base/text.h"
#include "core/gis/geotiff.h"
#include "core/plans/command_kind.h"
#include "core/scenario/parameters.h"
#include "core/scenario/sky.h"
#include "ui/document/group_edits.h"
#include "ui/document/items.h"
#include "ui/paint/graphics.h"
#include "ui/panels/command_form.h"
#include "ui/panels/fold.h"
#include "ui/panels/march_chart.h"
#include "ui/panels/parameter_form.h"
#include "ui/panels/route_summary.h"
#include "ui/panels/shown_settings.h"
#include "ui/panels/theme.h"
#include "ui/panels/unit_rows.h"

#include <QAbstractSpinBox>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>

namespace defilade::ui {
namespace {

template <class ItemId>
struct ReachItem {
    ItemId id;

    auto operator()(auto& scenario) const { return scenario.find(id); }
};

} // namespace

Inspector::Inspector(Workspace& workspace) : workspace_(&workspace), search_(new QLineEdit(this)) {
    search_->setObjectName("find-setting");
    search_->setProperty("role", "search");
    search_->setPlaceholderText("Find a setting");
    search_->setAccessibleName(search_->placeholderText());
    search_->setClearButtonEnabled(true);
    setViewportMargins(0, search_->sizeHint().height(), 0, 0);
    connect(search_, &QLineEdit::textChanged, this, &Inspector::filter);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(280);
    connect(&workspace, &Workspace::pictureChanged, this, &Inspector::refresh);
    connect(&workspace.document(), &Document::opened, this, [this] { subject_.reset(); });
    connect(&workspace, &Workspace::wantsTyping, this, [this](const QString& key) {
        refresh();
        if (auto* editor = widget()->findChild<QWidget*>(key); editor != nullptr && isVisible()) {
            search_->clear();
            reveal(*editor);
            editor->setFocus();
            QMetaObject::invokeMethod(editor, "selectAll");
        }
    });
}

void Inspector::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    search_->setGeometry(0, 0, viewport()->width(), viewportMargins().top());
}

void Inspector::filter() const {
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    std::set<const Fold*> found;
    for (const ParameterForm* form : forms_) {
        const auto* fold = dynamic_cast<const Fold*>(form->parentWidget()->parentWidget());
        const bool named =
            fold != nullptr && fold->title().contains(search_->text().trimmed(), Qt::CaseInsensitive);
        if (form->filter(named ? QStringList() : words)) {
            found.insert(fold);
        }
    }
    for (Fold* fold : folds_) {
        fold->setVisible(words.isEmpty() || found.contains(fold));
        words.isEmpty() ? fold->setAsChosen() : fold->setOpen(true);
    }
}

Inspector::Subject Inspector::subject() const {
    const Scenario& scenario = workspace_->shownScenario();
    const Selection& selection = workspace_->document().selection();
    const bool stop =
        (selection.part == Selection::Part::Waypoint || selection.part == Selection::Part::Goal) &&
        placeOf(scenario, selection);
    const Selection selected = stop ? selection : Selection::of(selection.items());
    const bool locked = handlingOf(*workspace_->document().scenario(), selection).locked;
    if (const Unit* unit = scenario.find(selected.unit())) {
        return {selected,
                {locked, unit->goal.has_value(), unit->waypoints.empty(), unit->patrol.empty(),
                 scenario.hasZonesFor(unit->side), unit->stamina.tires, unit->armed(), unit->tactical(),
                 scenario.hasFighters(), unit->platform == Platform::Foot, scenario.plansRoutes(*unit),
                 opposed(unit->side, workspace_->fog().value_or(unit->side)), isCommanded(*unit, scenario),
                 unit->follows.empty(), unit->goalArea.empty(), unit->known, unit->side == Side::Neutral,
                 scenario.followersOf(*unit).empty(), scenario.leaderOf(*unit).platform == Platform::Foot},
                shapeOfForm(*unit, scenario)};
    }
    if (const Hazard* hazard = scenario.find(selected.hazard())) {
        return {selected,
                {locked, hazard->position.has_value(), hazard->known, hazard->effect == HazardEffect::Delay,
                 hazard->field},
                {}};
    }
    if (const Graphic* graphic = scenario.find(selected.graphic())) {
        return {selected,
                {locked, graphic->isZone(), graphic->kind == GraphicKind::Corridor,
                 graphic->kind == GraphicKind::Wall, graphic->isLettering()},
                {titleOf(graphic->kind).toStdString()}};
    }
    if (const Command* command = scenario.find(selected.command())) {
        return {selected, {locked}, shapeOfForm(*command, scenario)};
    }
    if (selected.kind() == Selection::Part::Object && placeOf(scenario, selected)) {
        ObjectKind::Look look = objectKinds().at(selected.list).lookOf(scenario, selected.name);
        look.settings.push_back(look.note.toStdString());
        return {selected, {locked}, look.settings};
    }
    return {{},
            {scenario.heat.wbgt.has_value(), scenario.heat.changeAt.has_value(),
             scenario.weather.followsSky(scenario.terrain.site.value)},
            {scenario.start.iso()}};
}

void Inspector::refresh() {
    if (const Subject now = subject(); subject_ != now) {
        const bool sameThing = subject_ && std::get<Selection>(*subject_) == std::get<Selection>(now);
        const int scrolled = sameThing ? verticalScrollBar()->value() : 0;
        // A new name builds the page anew, and what is typed next must not go to the map as shortcuts.
        const QWidget* typing = window()->focusWidget();
        const QString typingIn = typing != nullptr && widget() != nullptr && widget()->isAncestorOf(typing)
                                     ? typing->objectName()
                                     : QString();
        subject_ = now;
        build();
        if (auto* editor = typingIn.isEmpty() ? nullptr : widget()->findChild<QWidget*>(typingIn)) {
            editor->setFocus();
        }
        if (!search_->text().isEmpty()) {
            filter();
        }
        verticalScrollBar()->setValue(scrolled);
    }
    for (const ParameterForm* form : forms_) {
        form->display(workspace_->shownScenario());
    }
}

void Inspector::build() {
    forms_.clear();
    folds_.clear();
    discardPage(*this);
    auto* page = new QWidget();
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 6, 8, 8);
    layout->setSpacing(2);
    section_ = top_ = new QVBoxLayout();
    top_->setSpacing(4);
    layout->addLayout(top_);
    setWidget(page);

    const Scenario& scenario = workspace_->shownScenario();
    const Selection& selection = workspace_->document().selection();
    if (const std::vector<Selection> items = selection.items();
        items.size() > 1 && selection.kind() != Selection::Part::Command) {
        const auto alike = std::ranges::count(items, selection.kind(), &Selection::kind);
        QString noun;
        withItem(scenario, selection, [&]<class Item>(const Item& /*item*/) {
            noun = QString::fromStdString(std::string(Item::noun));
        });
        addNote(
            QString("%1 selected. A change here goes to %2.").arg(items.size()).arg(counted(alike, noun)));
    } else if (handlingOf(*workspace_->document().scenario(), selection).locked) {
        addNote("It is locked. Click its padlock in the outline to change it.");
    }
    if (const Unit* unit = scenario.find(selection.unit())) {
        buildForUnit(*unit);
    } else if (const Hazard* hazard = scenario.find(selection.hazard())) {
        buildForHazard(*hazard);
    } else if (const Graphic* graphic = scenario.find(selection.graphic())) {
        buildForGraphic(*graphic);
    } else if (const Command* command = scenario.find(selection.command())) {
        buildForCommand(*command);
    } else if (selection.kind() == Selection::Part::Object && placeOf(scenario, selection.whole())) {
        const ObjectKind::Look look = objectKinds().at(selection.list).lookOf(scenario, selection.name);
        withObject(scenario, selection, [&](const auto& object) { addItemRows(look.settings, object); });
        addNote(look.note);
    } else {
        buildForScenario();
    }
    layout->addStretch();
}

void Inspector::beginFold(const QString& title) {
    static const QStringList usuallyOpen{"Weights", "Route", "Goal", "Setting it off"};
    const Scenario& scenario = workspace_->shownScenario();
    const Unit* unit = scenario.find(workspace_->document().selection().unit());
    const bool watches = unit != nullptr && !scenario.plansRoutes(scenario.leaderOf(*unit));
    const bool open = usuallyOpen.contains(title) || title.startsWith("Waypoint ") || forms_.empty() ||
                      (watches && title == "Seeing and hearing");
    Fold* fold = folds_.emplace_back(new Fold(title, open));
    widget()->layout()->addWidget(fold);
    section_ = &fold->body();
}

ParameterForm& Inspector::addForm() {
    Document& document = workspace_->document();
    auto* form = forms_.emplace_back(new ParameterForm(document));
    form->setEnabled(!document.readOnly() && !handlingOf(*document.scenario(), document.selection()).locked);
    section_->addWidget(form);
    connect(form, &ParameterForm::committed, this, &Inspector::refresh);
    return *form;
}

template <class Owner, class Reach>
void Inspector::addRow(const Parameter<Owner>& described, const Reach& reach,
                       const std::vector<Reach>& others) {
    const Scenario& shown = workspace_->shownScenario();
    ParameterForm& form =
        !forms_.empty() && section_->indexOf(forms_.back()) >= 0 ? *forms_.back() : addForm();
    const ParameterForm::Row bare = form.rowFor(described, reach, others);
    ParameterForm::Row row = bare;
    if constexpr (std::is_same_v<Owner, Unit>) {
        row = form.rowFor(withRangeInMetres(described, shown), reach, others);
        if (row.description.choices.empty()) {
            row.description.choices = choicesOfUnit(described.key, *reach(shown), shown);
        }
    }
    if constexpr (requires { estimateOf(described.key, *reach(shown), shown); }) {
        row.estimate = [key = described.key, reach](const Scenario& scenario) {
            return estimateOf(key, *reach(scenario), scenario);
        };
    }
    // What it is and where it is have no usual value.
    static const std::set<std::string> own{"id",          "name",      "side",    "kind",      "text",
                                           "description", "start",     "follows", "goal_area", "position",
                                           "goal",        "waypoints", "patrol"};
    if (!own.contains(described.key)) {
        const Value usual = described.get(Owner{});
        row.changed = [get = bare.get, usual](const Scenario& scenario) { return get(scenario) != usual; };
        row.reset = [set = bare.set, usual] { set(usual, Gesture::None); };
    }
    form.addRow(row);
}

template <class Owner, class Reach>
void Inspector::addRows(const std::vector<std::string>& keys, const Reach& reach,
                        const std::vector<Reach>& others) {
    section_ = top_;
    for (const std::string& key : keys) {
        if (key != lowered(key)) {
            beginFold(QString::fromStdString(key));
        }
        for (const Parameter<Owner>& described : parametersOf<Owner>()) {
            if (!described.alias &&
                (key.ends_with('.') ? described.key.starts_with(key) : described.key == key)) {
                addRow(described, reach, others);
            }
        }
    }
}

template <class Item>
void Inspector::addItemRows(std::vector<std::string> keys, const Item& item) {
    using Reach = ReachItem<decltype(item.id)>;
    const Selection& selection = workspace_->document().selection();
    std::vector<Reach> others;
    for (const Selection& other : selection.others) {
        if (other.kind() == selection.kind() && other.list == selection.list) {
            others.push_back({{other.name}});
        }
    }
    if (!selection.others.empty()) {
        const std::set<std::string> own{"id", "position", "goal", "waypoints", "patrol"};
        std::erase_if(keys, [&](const std::string& key) { return own.contains(key); });
    }
    addRows<Item>(keys, Reach{item.id}, others);
}

void Inspector::addNote(const QString& text) {
    QLabel* label = plainLabel(text, "muted");
    label->setWordWrap(true);
    section_->addWidget(label);
}

void Inspector::addPresets() {
    auto* row = new QWidget();
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    row->setEnabled(forms_.back()->isEnabled());
    for (const Pin& preset : presets()) {
        auto* button = new QPushButton(capitalised(preset.name.text));
        button->setObjectName("preset." + QString::fromStdString(preset.name.text));
        button->setToolTip("Set the weights for the " + button->text().toLower() + " route");
        button->setFocusPolicy(Qt::TabFocus);
        layout->addWidget(button);
        connect(button, &QPushButton::clicked, this, [&, &document = workspace_->document()] {
            Scenario next = *document.scenario();
            for (const Selection& item : document.selection().items()) {
                if (Unit* unit = next.find(item.unit())) {
                    unit->weights = preset.weights;
                }
            }
            document.edit("Change Weights", std::move(next));
        });
    }
    section_->addWidget(row);
}

void Inspector::addGroupRows(const Unit& unit) {
    constexpr double largestGroup = 200;
    const Scenario& scenario = workspace_->shownScenario();
    Document& document = workspace_->document();
    const auto offered = [&](const char* key) {
        return choicesOfUnit(key, unit, scenario).empty() ? "" : key;
    };
    if (!unit.follows.empty()) {
        addItemRows({"follows", scenario.leaderOf(unit).platform != Platform::Foot ? "rides" : ""}, unit);
        addNote("Its goal, patrol and weights are its leader's.");
        return;
    }
    if (document.selection().others.empty()) {
        const Description& seats = *findParameter(parametersOf<Unit>(), "seats");
        Description size = seats;
        size.key = "group.size";
        size.label = "How many";
        size.help = "With those who follow it. They move as one, and a change to this unit goes to them all.";
        size.lowest = 1;
        size.highest = largestGroup;
        section_ = top_;
        addForm().addRow({size,
                          [id = unit.id](const Scenario& shown) {
                              return Value(
                                  static_cast<double>(1 + shown.followersOf(*shown.find(id)).size()));
                          },
                          [&document, id = unit.id](const Value& value, Gesture gesture) {
                              if (Scenario next = *document.scenario();
                                  next.find(id) != nullptr && next.find(id)->follows.empty()) {
                                  setGroupSize(next, id, static_cast<std::size_t>(std::get<double>(value)));
                                  document.edit("Change Group", std::move(next), gesture);
                              }
                          }});
    }
    if (scenario.followersOf(unit).empty()) {
        addItemRows({offered("goal_area"), offered("follows")}, unit);
    } else {
        addItemRows({offered("goal_area"), "Formation", "group.formation", "group.spacing",
                     unit.mindKind().evades ? "group.rally" : ""},
                    unit);
    }
}

void Inspector::buildForUnit(const Unit& unit) {
    if (opposed(unit.side, workspace_->fog().value_or(unit.side))) {
        addNote("This is an opponent. Its settings are hidden while you see only what one side knows.");
        return;
    }
    const Selection& selection = workspace_->document().selection();
    const bool zoned = workspace_->shownScenario().hasZonesFor(unit.side);
    addItemRows({"id", "side", "platform"}, unit);
    if (selection.part == Selection::Part::Waypoint && selection.index < unit.waypoints.size()) {
        addRows<Waypoint>({"Waypoint " + std::to_string(selection.index + 1), "deadline", "wait"},
                          [id = unit.id, index = selection.index](auto& scenario) {
                              auto* owner = scenario.find(id);
                              return owner != nullptr && index < owner->waypoints.size()
                                         ? &owner->waypoints[index]
                                         : nullptr;
                          });
    }
    const bool atGoal = unit.goal && selection.part == Selection::Part::Goal;
    if (atGoal) {
        addItemRows({"Goal", "deadline"}, unit);
    }
    addGroupRows(unit);
    addItemRows({"mind", "weapon"}, unit);
    if (unit.armed()) {
        addItemRows({"engagement", "rounds"}, unit);
    }
    if (unit.tactical()) {
        addItemRows(mindKeys(unit), unit);
    }
    const bool routed = unit.goal || (unit.follows.empty() && isCommanded(unit, workspace_->shownScenario()));
    if (routed) {
        addItemRows({"Weights", "weights.distance", "weights.terrain", "weights.slope", "weights.exposure",
                     "weights.danger", zoned ? "weights.zones" : ""},
                    unit);
        addPresets();
        addItemRows({selection.others.empty() ? "Route" : ""}, unit);
    }
    if (routed && selection.others.empty()) {
        section_->addWidget(new RouteSummary(*workspace_, unit.id, zoned));
        if (unit.tires()) {
            addItemRows({"On the march"}, unit);
            section_->addWidget(new MarchChart(*workspace_, unit.id));
        }
    } else if (unit.patrol.empty() && unit.follows.empty() && selection.others.empty() &&
               !workspace_->shownScenario().plansRoutes(unit)) {
        section_ = top_;
        addNote(unit.reaction == Reaction::Respond
                    ? "It waits here until its team reports someone."
                    : "It stands still. To move it in a run, use Set Goal (G) or Draw Patrol (P).");
    }
    addItemRows(commonKeys(unit, atGoal), unit);
    if (!unit.tactical()) {
        addItemRows(mindKeys(unit), unit);
    }
}

void Inspector::buildForHazard(const Hazard& hazard) {
    std::vector<std::string> keys{"id"};
    if (hazard.position) {
        keys.insert(keys.end(), {"position", "radius", "field"});
    }
    keys.insert(keys.end(), {"laid_by", "known"});
    if (!hazard.known) {
        keys.insert(keys.end(), {"Finding it", "detection."});
    }
    keys.insert(keys.end(),
                {"Setting it off", hazard.isDevice() ? "effect.trigger" : "", "effect.chance", "effect.harm",
                 "effect.kind", hazard.effect == HazardEffect::Delay ? "effect.delay" : "", "effect.noise",
                 "Clearing it", "clearing_time"});
    addItemRows(keys, hazard);
}

void Inspector::buildForGraphic(const Graphic& graphic) {
    const bool barrier = isBarrier(graphic.kind);
    const char* extent = graphic.kind == GraphicKind::Corridor ? "width" : "";
    addItemRows({titleOf(graphic.kind).toStdString(), "id", barrier && !graphic.isEntrance() ? "" : "side",
                 barrier && graphic.kind != GraphicKind::Fence ? "height" : extent,
                 graphic.kind == GraphicKind::Line ? "style" : "", "text", barrier ? "Time to breach" : "",
                 barrier ? "delay." : ""},
                graphic);
    constexpr const char* entrance =
        "Only the side that owns it passes, until it is breached. It may be drawn over a wall or a fence.";
    constexpr std::array notes{"No unit of that side enters it. One that is inside may leave.",
                               "Units of that side pay more for each metre outside all of their corridors. "
                               "Each unit's Zones weight says how much.",
                               "Nobody crosses it until it is breached.",
                               "It has no effect on a run, unless it is a unit's goal.",
                               "It has no effect on a run.",
                               "Nobody crosses it until it is breached. It hides nothing.",
                               entrance,
                               entrance,
                               "It has no effect on a run, and is shown only where there is room."};
    addNote(notes.at(static_cast<std::size_t>(graphic.kind)));
}

void Inspector::buildForCommand(const Command& command) {
    addOrderRows(addForm(), *workspace_, command);
    if (const CommandKind* kind = findCommandKind(command.kind)) {
        auto* pick = new QPushButton(icon("command-place"), "Pick on the Map");
        pick->setObjectName("pick-for-command");
        pick->setEnabled(forms_.back()->isEnabled());
        connect(pick, &QPushButton::clicked, this, [this] { Q_EMIT workspace_->wantsTool("command-place"); });
        section_->addWidget(pick);
        pick->setVisible(kind->mostPlaces > 0 || kind->reads("subject"));
        addNote(QString::fromStdString(kind->help));
    }
    addFlowRows(addForm(), *workspace_, command);
}

void Inspector::buildForScenario() {
    const Heat& heat = workspace_->shownScenario().heat;
    const auto whole = [](auto& scenario) { return &scenario; };
    addRows<Scenario>({"name", "description", "start", "seed", "Sides", "forces.", "Run", "tick",
                       "time_limit", "loss_limit", "Light and weather", "weather.", "certain_sight"},
                      whole);
    if (const Scenario& shown = workspace_->shownScenario();
        shown.weather.followsSky(shown.terrain.site.value)) {
        addNote(QString::fromStdString(
            skyInWords(shown.terrain.site.value.value(), shown.start) +
            " For another zone, or summer time, end the start with an offset such as +02:00."));
    }
    addRows<Scenario>({"Heat", "heat.scale", "heat.wbgt_f", heat.wbgt ? "" : "heat.temperature_f",
                       heat.wbgt ? "" : "heat.low_f", "heat.humidity", "heat.change_at",
                       heat.changeAt ? "heat.later_wbgt_f" : "", "Voice and radio", "links.", "Terrain"},
                      whole);
    const Terrain& terrain = workspace_->shownScenario().terrain;
    const Grid& grid = terrain.grid;
    const QString crs = QString::fromStdString(nameOfCrs(terrain.crs));
    addNote(QString("%1 × %2 cells of %3 m\n").arg(grid.columns).arg(grid.rows).arg(grid.cellSize) +
            (crs.isEmpty() ? "A plain grid of metres" : crs));
    addNote("\nThe briefing, the rules, the heat and combat models, the backdrop, and the tables of ground "
            "and platforms "
            "are in the "
            "Scenario menu.");
}

} // namespace defilade::ui
