#include "ui/study/design_panel.h"

#include "core/scenario/setting_words.h"
#include "core/study/scatter.h"
#include "ui/paint/colours.h"
#include "ui/panels/theme.h"
#include "ui/study/setting_picker.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>
#include <QTimer>
#include <QToolButton>

namespace defilade::ui {
namespace {

QLabel* wrappedLabel(const QString& text, const char* role = nullptr) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

/// The first takes up the slack.
void addLine(QBoxLayout& to, std::initializer_list<QWidget*> widgets) {
    auto* line = new QHBoxLayout();
    std::ranges::for_each(widgets,
                          [&](QWidget* widget) { line->addWidget(widget, line->count() == 0 ? 1 : 0); });
    to.addLayout(line);
}

template <class Item>
void eraseAt(std::vector<Item>& items, std::size_t index) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

Sweep sweepOf(const Setting& setting, const Scenario& scenario) {
    const Description& description = setting.description;
    Sweep sweep{setting.path};
    if (description.kind == Description::Kind::Flag) {
        sweep.values = {false, true};
    } else if (description.kind == Description::Kind::Choice) {
        sweep.values.assign(description.choices.begin(), description.choices.end());
    } else if (description.look == Description::Look::Temperature) {
        sweep = {setting.path, {}, 75, 95};
    } else {
        const double now = std::get<double>(startingValueOf(setting, scenario));
        // Round steps, from about half of what it is to about double.
        const double fromNothing = description.unit == "m" ? 100 : 1;
        const double step = now == 0 ? fromNothing / 4 : roundNumberBelow(std::abs(now) * 0.55);
        const double first = std::max(now == 0 ? 0.0 : 1.0, std::round(std::abs(now) / 2 / step));
        const auto nth = [&](double steps) {
            return std::copysign(std::round(steps * step * 1e9) / 1e9, now);
        };
        sweep.from = std::max(description.lowest, std::min(nth(first), nth(first + 4)));
        sweep.to = std::min(description.highest, std::max(nth(first), nth(first + 4)));
        if (description.kind == Description::Kind::Integer) {
            sweep = {setting.path, {}, std::floor(*sweep.from), std::ceil(*sweep.to)};
        }
    }
    return sweep;
}

} // namespace

DesignPanel::DesignPanel(StudySession& session) : session_(&session) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&session, &StudySession::edited, this, [this] {
        if (shown_ != session_->study()) {
            rebuild();
        }
    });
    rebuild();
}

void DesignPanel::rebuild() {
    const int scrolled = verticalScrollBar()->value();
    discardPage(*this);
    shown_ = session_->study();
    settings_ = settingsOf(session_->scenario());
    auto* page = new QWidget();
    column_ = new QVBoxLayout(page);
    column_->setContentsMargins(14, 12, 14, 12);
    addBasics();
    addConditions();
    addSweeps();
    addScatters();
    column_->addStretch();
    setWidget(page);
    verticalScrollBar()->setValue(scrolled);
}

void DesignPanel::reshape(const QString& label, const Edit& how) {
    Study next = session_->study();
    how(next);
    session_->edit(label, std::move(next));
}

QWidget* DesignPanel::makeBox(const QString& name, const Description& description, const Value& value,
                              const std::function<void(Study&, const Value&)>& store) {
    const auto control = session_->newControl();
    QWidget* box =
        makeValueBox(description, value, session_->scenario().heat.scale, [=, this](const Value& now) {
            store(shown_, now);
            session_->edit("Change " + QString::fromStdString(description.label), shown_, control);
        });
    box->setObjectName(name);
    box->setAccessibleName(QString::fromStdString(description.label));
    box->setToolTip(plainTip(QString::fromStdString(description.help)));
    box->setMinimumWidth(description.numeric() ? 92 : 120);
    return box;
}

QWidget* DesignPanel::makeRemover(const QString& label, const Edit& how) {
    QToolButton* button = toolButton({}, {}, label);
    button->setIcon(icon("close"));
    button->setIconSize({14, 14});

    connect(button, &QToolButton::clicked, this, [=, this] { reshape(label, how); });
    return button;
}

QWidget* DesignPanel::makeAdder(const QString& name, const QString& text,
                                const std::function<void(QMenu&)>& fill) {
    auto* button = new QPushButton(text);
    auto* menu = new QMenu(button);
    button->setObjectName(name);
    button->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, menu, [=] { fill(*menu); });
    return button;
}

void DesignPanel::addStudyRow(QBoxLayout& to, const std::string& key) {
    const Parameter<Study>& described = *findParameter(parametersOf<Study>(), key);
    QWidget* box = makeBox(QString::fromStdString(key), described, described.get(shown_), described.set);
    box->setFixedWidth(key == "name" ? 240 : 140);
    if (key == "built") {
        const auto enable = [this, box] {
            box->setEnabled(session_->study().buildings != Buildings::AsDrawn);
        };
        connect(session_, &StudySession::edited, box, enable);
        enable();
    }
    addLine(to, {plainLabel(QString::fromStdString(described.label)), box});
}

void DesignPanel::addHeading(const QString& text, const QString& help, QWidget* adder) {
    column_->addSpacing(12);
    addLine(*column_, {plainLabel(text, "title"), adder});
    column_->addWidget(wrappedLabel(help, "muted"));
}

QBoxLayout& DesignPanel::addCard() {
    auto* card = new QFrame();
    card->setProperty("role", "group");
    column_->addWidget(card);
    return *new QVBoxLayout(card);
}

QString DesignPanel::titleAt(const std::string& path) const {
    return QString::fromStdString(titleOf(settingAt(settings_, path)));
}

void DesignPanel::addBasics() {
    for (const char* key : {"name", "trials", "seed", "paired", "buildings", "built"}) {
        addStudyRow(*column_, key);
    }
    auto* unit = new QComboBox();
    unit->setFixedWidth(140);
    unit->setAccessibleName("Unit to measure");
    unit->addItem("First with a goal", "");
    for (const std::string& name : namesOf(session_->scenario().units)) {
        unit->addItem(QString::fromStdString(name), QString::fromStdString(name));
    }
    unit->setCurrentIndex(unit->findData(QString::fromStdString(shown_.unit)));
    connect(unit, &QComboBox::activated, this, [this, unit] {
        reshape("Change Unit",
                [&](Study& study) { study.unit = unit->currentData().toString().toStdString(); });
    });
    addLine(*column_, {plainLabel("Unit to measure"), unit});
}

void DesignPanel::addConditions() {
    auto* adder = new QPushButton("Add");
    adder->setObjectName("add-condition");
    connect(adder, &QPushButton::clicked, this, [this] {
        reshape("Add Condition", [](Study& study) {
            std::vector<std::string> taken(study.conditions.size());
            std::ranges::transform(study.conditions, taken.begin(),
                                   [](const Condition& one) { return one.name.text; });
            study.conditions.push_back(
                {{freshName("condition", taken)},
                 taken.empty() ? std::vector<Change>() : study.conditions.back().changes});
        });
    });
    addHeading("Conditions", "Versions of the scenario to compare.", adder);
    for (std::size_t i = 0; i < shown_.conditions.size(); ++i) {
        const Condition& condition = shown_.conditions[i];
        const QString name = QString("condition-%1").arg(i);
        const auto add = [this, i](const Setting& setting) {
            reshape("Add Setting", [&](Study& study) {
                std::erase_if(study.conditions[i].changes,
                              [&](const Change& change) { return change.path == setting.path; });
                study.conditions[i].changes.push_back(
                    {setting.path, startingValueOf(setting, session_->scenario())});
            });
        };
        QBoxLayout& card = addCard();
        addLine(card, {makeBox(name, parametersOf<Condition>().front(), condition.name.text,
                               [i](Study& study, const Value& value) {
                                   for (Published& figure : study.published) {
                                       if (figure.condition == study.conditions[i].name.text) {
                                           figure.condition = formatValue(value);
                                       }
                                   }
                                   study.conditions[i].name.text = formatValue(value);
                               }),
                       makeAdder(name + ".add", "Set",
                                 [this, add](QMenu& menu) {
                                     fillSettingsMenu(menu, session_->scenario(), false, add);
                                 }),
                       makeRemover("Remove Condition", [i](Study& study) {
                           std::erase_if(study.published, [&](const Published& figure) {
                               return figure.condition == study.conditions[i].name.text;
                           });
                           eraseAt(study.conditions, i);
                       })});
        for (std::size_t j = 0; j < condition.changes.size(); ++j) {
            const Setting setting = settingAt(settings_, condition.changes[j].path);
            addLine(card,
                    {wrappedLabel(titleAt(setting.path)),
                     makeBox(name + QString(".%1").arg(j), setting.description, condition.changes[j].value,
                             [i, j](Study& study, const Value& value) {
                                 study.conditions[i].changes[j].value = value;
                             }),
                     makeRemover("Remove Setting",
                                 [i, j](Study& study) { eraseAt(study.conditions[i].changes, j); })});
        }
    }
}

void DesignPanel::addSweeps() {
    const auto add = [this](const Setting& setting) {
        reshape("Add Sweep",
                [&](Study& study) { study.sweeps.push_back(sweepOf(setting, session_->scenario())); });
        // Once the panel has been laid out anew.
        QTimer::singleShot(0, this, [this] { ensureWidgetVisible(findChild<QWidget*>("design")); });
    };
    addHeading("Sweeps", "Settings to run through, in each condition.",
               makeAdder("add-sweep", "Add", [this, add](QMenu& menu) {
                   fillSettingsMenu(menu, session_->scenario(), true, add);
               }));
    for (std::size_t i = 0; i < shown_.sweeps.size(); ++i) {
        addSweep(i);
    }
    if (!shown_.sweeps.empty()) {
        const Parameter<Study>& design = *findParameter(parametersOf<Study>(), "design");
        QWidget* box = makeValueBox(design, design.get(shown_), {}, [&, this](const Value& value) {
            reshape("Change Design", [&](Study& study) { design.set(study, value); });
        });
        box->setObjectName("design");
        box->setAccessibleName("Design");
        box->setToolTip(plainTip(QString::fromStdString(design.help)));
        box->setFixedWidth(140);
        addLine(*column_, {plainLabel("Design"), box});
    }
    if (!shown_.sweeps.empty() && shown_.design == Design::LatinHypercube) {
        addStudyRow(*column_, "samples");
    }
}

void DesignPanel::addSweep(std::size_t index) {
    const Sweep& sweep = shown_.sweeps[index];
    const Setting setting = settingAt(settings_, sweep.path);
    QBoxLayout& card = addCard();
    addLine(card, {wrappedLabel(titleAt(setting.path)),
                   makeRemover("Remove Sweep", [index](Study& study) { eraseAt(study.sweeps, index); })});
    for (std::size_t j = 0; j < sweep.values.size(); ++j) {
        addLine(card, {makeBox({}, setting.description, sweep.values[j],
                               [index, j](Study& study, const Value& value) {
                                   study.sweeps[index].values[j] = value;
                               }),
                       makeRemover("Remove Value",
                                   [index, j](Study& study) { eraseAt(study.sweeps[index].values, j); })});
    }
    if (!sweep.from || !sweep.to || !setting.description.numeric()) {
        return;
    }
    const auto box = [&](const char* key, const Description* like) {
        const Parameter<Sweep>& described = *findParameter(parametersOf<Sweep>(), key);
        return makeBox(QString("sweep-%1.%2").arg(index).arg(key), like != nullptr ? *like : described,
                       described.get(sweep), [&, index](Study& study, const Value& value) {
                           described.set(study.sweeps[index], value);
                       });
    };
    addLine(card, {plainLabel("From"), box("from", &setting.description), plainLabel("to"),
                   box("to", &setting.description)});
    if (shown_.design == Design::Factorial) {
        addLine(card, {plainLabel("Steps"), box("steps", nullptr)});
    }
}

void DesignPanel::addScatters() {
    const auto fill = [this](QMenu& menu) {
        menu.clear();
        const double radius = roundNumberBelow(session_->scenario().terrain.grid.bounds().width() / 20);
        for (const std::string& path : scatterablePaths(session_->scenario())) {
            QAction* action = menu.addAction(titleAt(path).replace('&', "&&"), &menu, [=, this] {
                reshape("Add Place", [&](Study& study) { study.scatters.push_back({path, radius}); });
            });
            action->setObjectName(QString::fromStdString(path));
            action->setEnabled(std::ranges::count(shown_.scatters, path, &Scatter::path) == 0);
        }
    };
    addHeading("Places that vary", "Each trial puts them somewhere else, within this distance.",
               makeAdder("add-scatter", "Add", fill));
    for (std::size_t i = 0; i < shown_.scatters.size(); ++i) {
        const Parameter<Scatter>& radius = *findParameter(parametersOf<Scatter>(), "radius");
        addLine(addCard(),
                {wrappedLabel(titleAt(shown_.scatters[i].path)),
                 makeBox({}, radius, shown_.scatters[i].radius,
                         [&, i](Study& study, const Value& value) { radius.set(study.scatters[i], value); }),
                 makeRemover("Remove Place", [i](Study& study) { eraseAt(study.scatters, i); })});
    }
}

} // namespace defilade::ui
