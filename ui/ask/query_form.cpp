#include "ui/ask/query_form.h"

#include "core/analysis/infiltration.h"
#include "core/base/text.h"
#include "core/gis/line_file.h"
#include "ui/document/working_folder.h"
#include "ui/panels/theme.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QPushButton>

namespace defilade::ui {
namespace {

enum Origin : std::uint8_t { Start, LastSeen, Clicked };

/// Keeps its choice, if that is still there. `usual` stands for no name, and comes first.
void offer(QComboBox& box, const Names& names, bool afresh, const QString& usual = {}) {
    const QVariant chosen = afresh ? QVariant() : box.currentData();
    const QSignalBlocker quiet(box);
    box.clear();
    if (!usual.isEmpty()) {
        box.addItem(usual, "");
    }
    for (const std::string& name : names) {
        box.addItem(QString::fromStdString(name), QString::fromStdString(name));
    }
    box.setCurrentIndex(std::max(0, box.findData(chosen)));
}

std::string chosenIn(const QComboBox& box) {
    return box.currentData().toString().toStdString();
}

template <class Item, class Test>
Names namesIf(const std::vector<Item>& items, Test wanted) {
    Names names;
    for (const Item& item : items) {
        if (wanted(item)) {
            names.push_back(item.id.text);
        }
    }
    return names;
}

Names namesOfThese(const std::vector<const Unit*>& units) {
    Names names(units.size());
    std::ranges::transform(units, names.begin(), [](const Unit* unit) { return unit->id.text; });
    return names;
}

QPushButton* buttonFor(const char* name, const QString& text, const QString& tip,
                       const std::function<void()>& act) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(tip);
    QObject::connect(button, &QPushButton::clicked, button, act);
    return button;
}

/// Where an opponent of that unit last knew any of its group to be, and at which second.
std::optional<std::pair<Point, double>> lastKnownPlaceOf(const UnitId& leader, const Frame& frame) {
    std::optional<std::pair<Point, double>> latest;
    for (const UnitFrame& watcher : frame.units) {
        for (const ContactNote& contact : watcher.status->contacts) {
            const UnitFrame* seen = frame.find(contact.id);
            const double seconds =
                contact.lostAt ? TickLength{frame.scenario->tick}.secondsAt(*contact.lostAt) : frame.seconds;
            if (seen != nullptr && frame.scenario->leaderOf(*seen->unit).id == leader &&
                (!latest || seconds > latest->second)) {
                latest = {contact.lastSeen.value_or(seen->pose.position), seconds};
            }
        }
    }
    return latest;
}

/// A short list, with rows of controls under it.
QWidget* listWith(QListWidget* list, const std::vector<QWidgetList>& rows) {
    auto* whole = new QWidget();
    auto* column = new QVBoxLayout(whole);
    column->setContentsMargins({});
    column->setSpacing(4);
    list->setFixedHeight(3 * list->fontMetrics().height() + 22);
    column->addWidget(list);
    for (const QWidgetList& row : rows) {
        auto* line = new QHBoxLayout();
        std::ranges::for_each(row, [&](QWidget* control) { line->addWidget(control); });
        column->addLayout(line);
    }
    return whole;
}

} // namespace

QueryForm::QueryForm(Workspace& workspace)
    : workspace_(&workspace),
      form_(new QFormLayout(this)),
      unit_(addChoice("unit", "About", "The unit or the group that the question is about.")),
      side_(addChoice("side", "Count", "Whose outcome is counted.")),
      from_(addChoice(
          "from", "From",
          "Where it sets out from. Click on the map for a last known place, at the timeline's moment.")),
      watched_(addChoice("watched", "Watch", "Its route, or a line or an outline that you have drawn.")),
      allowed_(
          addChoice("allowed", "Within", "To keep the posts to an area, draw a labelled line round it.")),
      like_(addChoice("like", "Seeing as", "Whose sensor the new posts have.")),
      count_(addCount("count", "Posts", 100, static_cast<int>(Query().count))),
      range_(addCount("range", "Range", 100'000, static_cast<int>(Sensor().range), " m")),
      trials_(addCount("trials", "Trials", 100'000, static_cast<int>(Question().offeredTrials))),
      eye_(addHeight("eye", "Eye height")),
      target_(addHeight("target", "Target height")),
      varied_(new QCheckBox("People differ")) {
    form_->setContentsMargins({});
    form_->setVerticalSpacing(4);
    side_->addItems({"Its group", "Its whole side"});
    from_->addItems({"Its start", "Where it was last seen", "Where I click"});
    varied_->setObjectName("ask.varied");
    varied_->setToolTip("In each trial they have other tastes, and may have missed a briefing.");
    varied_->setChecked(true);
    connect(varied_, &QCheckBox::toggled, this, &QueryForm::changed);
    connect(unit_, &QComboBox::activated, this, [this] {
        listWatchers(false);
        Q_EMIT changed();
    });
    addRow("varied", "", varied_);
    addRow("routes", "Routes", makeRouteList());
    addRow("alternatives", "Plans", makeAlternativeList());
}

void QueryForm::addRow(const std::string& key, const QString& label, QWidget* field) {
    // Lists are what their questions are about, and so come first but for the unit.
    form_->insertRow(field->findChild<QListWidget*>() != nullptr ? 1 : -1, label, field);
    if (field->objectName().isEmpty()) {
        field->setObjectName("ask." + QString::fromStdString(key));
    }
    rows_.emplace_back(key, field);
}

QComboBox* QueryForm::addChoice(const std::string& key, const QString& label, const QString& tip) {
    auto* box = new QComboBox();
    box->setToolTip(tip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    connect(box, &QComboBox::currentIndexChanged, this, &QueryForm::changed);
    addRow(key, label, box);
    return box;
}

QSpinBox* QueryForm::addCount(const std::string& key, const QString& label, int most, int value,
                              const QString& suffix) {
    auto* box = new QSpinBox();
    box->setRange(1, most);
    box->setValue(value);
    box->setSuffix(suffix);
    box->setKeyboardTracking(false);
    connect(box, &QSpinBox::valueChanged, this, &QueryForm::changed);
    addRow(key, label, box);
    return box;
}

QDoubleSpinBox* QueryForm::addHeight(const std::string& key, const QString& label) {
    auto* box = new QDoubleSpinBox();
    box->setRange(0, 1000);
    box->setDecimals(1);
    box->setValue(Query().eye);
    box->setSuffix(" m");
    box->setKeyboardTracking(false);
    connect(box, &QDoubleSpinBox::valueChanged, this, &QueryForm::changed);
    addRow(key, label, box);
    return box;
}

QWidget* QueryForm::makeRouteList() {
    routes_ = new QListWidget();
    routes_->setObjectName("ask.route-list");
    routes_->setToolTip("Tick the lines that are routes to learn from.");
    connect(routes_, &QListWidget::itemChanged, this, &QueryForm::changed);
    const auto draw = [this] { Q_EMIT workspace_->wantsTool("labelled-line"); };
    const auto load = [this] {
        for (const QString& file : QFileDialog::getOpenFileNames(
                 this, "Add Routes", workingFolder(),
                 "Tracks (*.gpx *.kml *.kmz *.geojson *.gpkg *.shp);;All files (*)")) {
            addRoutesFrom(file);
        }
    };
    return listWith(
        routes_, {{buttonFor("ask.draw", "Draw One",
                             "Click along the way that you would take, and double-click at its end.", draw),
                   buttonFor("ask.gpx", "Add GPX…", "Or drop the files on the window.", load)}});
}

QWidget* QueryForm::makeAlternativeList() {
    alternatives_ = new QListWidget();
    alternatives_->setObjectName("ask.alternative-list");
    alternativeName_ = new QLineEdit();
    alternativeName_->setObjectName("ask.alternative-name");
    alternativeName_->setPlaceholderText("A name");
    connect(alternativeName_, &QLineEdit::returnPressed, this, &QueryForm::keepAlternative);
    return listWith(
        alternatives_,
        {{alternativeName_,
          buttonFor("ask.keep", "Keep This",
                    "Keep all that is now placed as an alternative. One of the same name is replaced.",
                    [this] { keepAlternative(); })},
         {buttonFor("ask.adopt", "Put on the Map",
                    "Put the chosen one in the place of what is there. That is kept too, if it was not.",
                    [this] { changeAlternative(false); }),
          buttonFor("ask.remove", "Remove", "Remove the chosen one.", [this] { changeAlternative(true); })}});
}

void QueryForm::setQuestion(const Question& question) {
    if (question_ != nullptr) {
        trialsFor_[question_->name] = trials_->value();
    }
    const QSignalBlocker quiet(trials_);
    trials_->setValue(
        trialsFor_.try_emplace(question.name, static_cast<int>(question.offeredTrials)).first->second);
    question_ = &question;
    for (const auto& [key, field] : rows_) {
        form_->setRowVisible(field, question.reads(key));
    }
}

void QueryForm::follow(bool afresh) {
    const Scenario& scenario = *workspace_->document().scenario();
    offer(*unit_, namesOfThese(subjectsOf(scenario)), afresh);
    offer(*watched_,
          namesIf(scenario.graphics, [](const Graphic& graphic) { return !graphic.isLettering(); }), afresh,
          "Its route");
    offer(*allowed_,
          namesIf(scenario.graphics, [](const Graphic& graphic) { return outlineOf(graphic).has_value(); }),
          afresh, "Anywhere");
    listWatchers(afresh);
    listRoutes(afresh);
    const int chosen = alternatives_->currentRow();
    alternatives_->clear();
    for (const Alternative& alternative : scenario.alternatives) {
        const bool present = alternative == scenario.asAlternative(alternative.name);
        alternatives_->addItem(QString::fromStdString(alternative.name + (present ? " (on the map)" : "")));
    }
    alternatives_->setCurrentRow(std::clamp(chosen, 0, std::max(0, alternatives_->count() - 1)));
    if (afresh) {
        const QSignalBlocker quiet(from_);
        from_->setCurrentIndex(Start);
        clicked_.reset();
    }
}

void QueryForm::listWatchers(bool afresh) {
    const Scenario& scenario = *workspace_->document().scenario();
    const Unit* subject = scenario.find(UnitId{chosenIn(*unit_)});
    std::vector<const Unit*> posts =
        subject != nullptr ? postsAgainst(scenario, *subject) : std::vector<const Unit*>();
    std::erase_if(posts, [](const Unit* post) { return !post->follows.empty(); });
    std::ranges::stable_sort(posts, std::greater(), [](const Unit* post) { return post->sensor.farthest(); });
    offer(*like_, namesOfThese(posts), afresh, posts.empty() ? "The naked eye" : "");
}

// A line is ticked at first if it is drawn while this question is open, or has "route" in its name.
void QueryForm::listRoutes(bool afresh) {
    std::map<QString, Qt::CheckState> before;
    for (int row = 0; row < routes_->count() && !afresh; ++row) {
        before[routes_->item(row)->text()] = routes_->item(row)->checkState();
    }
    const bool wanted = !afresh && isVisible() && question_->reads("routes");
    const QSignalBlocker quiet(routes_);
    routes_->clear();
    for (const std::string& name :
         namesIf(workspace_->document().scenario()->graphics,
                 [](const Graphic& graphic) { return graphic.kind == GraphicKind::Line; })) {
        auto* item = new QListWidgetItem(QString::fromStdString(name), routes_);
        const Qt::CheckState usual =
            wanted || item->text().contains("route", Qt::CaseInsensitive) ? Qt::Checked : Qt::Unchecked;
        item->setCheckState(before.try_emplace(item->text(), usual).first->second);
    }
}

void QueryForm::readOrigin(Query& query) const {
    if (from_->currentIndex() == Clicked) {
        if (!clicked_) {
            throw Failure("Click the last known place on the map.");
        }
        std::tie(query.from, query.seconds) = *clicked_;
    } else if (from_->currentIndex() == LastSeen) {
        const std::optional<std::pair<Point, double>> known =
            lastKnownPlaceOf(query.unit, workspace_->player().frame());
        if (!known) {
            throw Failure("No opponent knows of " + query.unit.text +
                          " at this moment. Play on, or click a place on the map.");
        }
        std::tie(query.from, query.seconds) = *known;
    }
}

Query QueryForm::query() const {
    const Scenario& scenario = *workspace_->document().scenario();
    const Question& question = *question_;
    Query query;
    // Only what it reads, or a change for another question would make its answer seem out of date.
    const auto take = [&](const char* key, auto& part, auto value) {
        if (question.reads(key)) {
            part = std::move(value);
        }
    };
    take("unit", query.unit, UnitId{chosenIn(*unit_)});
    take("side", query.wholeSide, side_->currentIndex() == 1);
    take("range", query.range, static_cast<double>(range_->value()));
    take("eye", query.eye, eye_->value());
    take("target", query.target, target_->value());
    take("watched", query.area, chosenIn(*watched_));
    take("allowed", query.area, chosenIn(*allowed_));
    take("like", query.like, UnitId{chosenIn(*like_)});
    take("count", query.count, static_cast<std::size_t>(count_->value()));
    take("trials", query.trials, static_cast<std::size_t>(trials_->value()));
    take("varied", query.varied, varied_->isChecked());
    if (question.reads("moment")) {
        constexpr double step = 600;
        query.seconds = step * std::floor(workspace_->player().frame().seconds / step);
    }
    if (question.reads("from")) {
        readOrigin(query);
    }
    for (int row = 0; row < routes_->count() && question.reads("routes"); ++row) {
        const Graphic* line = scenario.find(GraphicId{routes_->item(row)->text().toStdString()});
        if (line != nullptr && routes_->item(row)->checkState() == Qt::Checked) {
            query.routes.push_back(line->points);
        }
    }
    return query;
}

bool QueryForm::takePlace(Point place) {
    if (!question_->reads("from")) {
        return false;
    }
    clicked_ = {place, workspace_->player().frame().seconds};
    {
        const QSignalBlocker quiet(from_);
        from_->setCurrentIndex(Clicked);
    }
    Q_EMIT changed();
    return true;
}

void QueryForm::addRoutesFrom(const QString& file) {
    Scenario next = *workspace_->document().scenario();
    try {
        for (Graphic& line : readLines(file.toStdString(), next.terrain)) {
            line.id = {freshName(line.id.text, namesOf(next.graphics))};
            next.graphics.push_back(std::move(line));
        }
        workspace_->document().edit("Add Routes", std::move(next));
    } catch (const Failure& failure) {
        Q_EMIT workspace_->notice(withoutOptions(failure.what()));
    }
}

void QueryForm::keepAlternative() {
    Scenario next = *workspace_->document().scenario();
    const std::string typed = asName(alternativeName_->text().toStdString());
    next.keepAs(typed.empty() ? next.freshAlternativeName() : typed);
    if (workspace_->document().edit("Keep Alternative", std::move(next))) {
        alternativeName_->clear();
    }
}

void QueryForm::changeAlternative(bool remove) {
    Scenario next = *workspace_->document().scenario();
    const int row = alternatives_->currentRow();
    if (row < 0) {
        return;
    }
    if (remove) {
        next.alternatives.erase(next.alternatives.begin() + row);
    } else {
        if (!next.isKept()) {
            next.keepAs(next.freshAlternativeName());
        }
        next.adopt(next.alternatives.at(row));
    }
    workspace_->document().edit(remove ? "Remove Alternative" : "Put Alternative on the Map", std::move(next),
                                Gesture::None, Selection());
}

} // namespace defilade::ui
