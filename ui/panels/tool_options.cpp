#include "ui/panels/tool_options.h"

#include "ui/document/unit_templates.h"
#include "ui/paint/colours.h"
#include "ui/panels/number_box.h"
#include "ui/panels/order_options.h"
#include "ui/panels/theme.h"
#include "ui/tools/object_tool.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace defilade::ui {
namespace {

QWidget* labelled(const QString& text, QWidget* control) {
    auto* pair = new QWidget();
    auto* layout = new QHBoxLayout(pair);
    layout->setContentsMargins({});
    layout->addWidget(plainLabel(text));
    layout->addWidget(control);
    control->setObjectName("brush." + text.toLower());
    control->setAccessibleName(text);
    return pair;
}

QComboBox* groundChooser() {
    auto* box = new QComboBox();
    box->setFocusPolicy(Qt::TabFocus);
    for (const Ground ground : allGrounds) {
        QPixmap swatch(32, 32);
        swatch.fill(colourOf(ground));
        box->addItem(swatch, titleOf(ground));
    }
    return box;
}

void listVarieties(QComboBox& box, const ObjectTool& tool) {
    box.clear();
    for (std::size_t i = 0; i < tool.kind->varieties.size(); ++i) {
        QPixmap swatch(32, 32);
        swatch.fill(colourOf(Ground::Open));
        QPainter painter(&swatch);
        painter.scale(2, 2);
        tool.kind->paintSwatch(painter, {0, 0, 16, 16}, i);
        painter.end();
        box.addItem(swatch, capitalised(tool.kind->varieties[i]));
    }
    box.setCurrentIndex(static_cast<int>(tool.variety));
}

/// Takes two lines where one is too short. If those are too, it leaves its text to `elsewhere`.
class HintLabel : public QLabel {
public:
    explicit HintLabel(std::function<void(const QString&)> elsewhere) : elsewhere_(std::move(elsewhere)) {
        setTextFormat(Qt::PlainText);
        setProperty("role", "muted");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

    void display(const QString& hint) {
        setText(hint);
        elsewhere_(hasRoom() ? QString() : hint);
    }

private:
    bool hasRoom() const {
        const QFontMetrics small(mapFont(12));
        return small.boundingRect(rect(), Qt::TextWordWrap, text()).height() < 3 * small.height() &&
               small.horizontalAdvance(text()) < 2 * width();
    }

    void resizeEvent(QResizeEvent* /*event*/) override { display(text()); }

    void paintEvent(QPaintEvent* /*event*/) override {
        if (hasRoom()) {
            QPainter painter(this);
            painter.setFont(fontMetrics().horizontalAdvance(text()) <= width() ? font() : mapFont(12));
            painter.drawText(rect(), Qt::AlignVCenter | Qt::TextWordWrap, text());
        }
    }

    std::function<void(const QString&)> elsewhere_;
};

/// Lists the templates afresh whenever it is displayed.
class TemplateChooser : public QWidget {
public:
    TemplateChooser(Toolbox& toolbox, Workspace& workspace)
        : toolbox_(&toolbox), workspace_(&workspace), box_(new QComboBox()), remove_(new QToolButton()) {
        box_->setObjectName("template");
        box_->setAccessibleName("Template");
        box_->setFocusPolicy(Qt::TabFocus);
        box_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box_->setToolTip("To make your own, select a unit and choose Edit ▸ Save Unit as Template.");
        remove_->setIcon(icon("delete"));
        remove_->setToolTip("Remove this template");
        remove_->setAccessibleName(remove_->toolTip());
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(box_);
        layout->addWidget(remove_);
        connect(box_, &QComboBox::activated, this, [this](int row) {
            toolbox_->setPattern(row == 0 ? std::nullopt : std::optional(units_.at(row - 1)));
        });
        connect(remove_, &QToolButton::clicked, this, [this] {
            guarded([this] { removeTemplate({box_->currentText().toStdString()}); });
            toolbox_->setPattern(std::nullopt);
        });
    }

    void display() {
        const auto isFollower = [](const Unit& unit) { return !unit.follows.empty(); };
        units_ = standardTemplates();
        std::erase_if(units_, isFollower);
        const auto standard = std::ssize(units_);
        guarded([this] { std::ranges::copy(ownTemplates(), std::back_inserter(units_)); });
        std::erase_if(units_, isFollower);
        box_->clear();
        box_->addItem(toolbox_->current().id == "unit" ? "plain evader" : "plain");
        box_->setMaxVisibleItems(24);
        for (const Unit& unit : units_) {
            box_->addItem(QString::fromStdString(unit.id.text));
            box_->setItemData(box_->count() - 1, purposeOfTemplate(unit), Qt::ToolTipRole);
        }
        const auto chosen = std::ranges::find(units_, toolbox_->pattern().value_or(Unit()));
        box_->setCurrentIndex(chosen == units_.end() ? 0 : static_cast<int>(chosen - units_.begin()) + 1);
        remove_->setVisible(box_->currentIndex() > standard);
        if (chosen == units_.end() && toolbox_->pattern()) {
            toolbox_->setPattern(std::nullopt);
        }
    }

private:
    void guarded(const std::function<void()>& work) const {
        try {
            work();
        } catch (const Failure& failure) {
            Q_EMIT workspace_->notice(failure.what());
        }
    }

    Toolbox* toolbox_;
    Workspace* workspace_;
    QComboBox* box_;
    QToolButton* remove_;
    std::vector<Unit> units_;
};

} // namespace

ToolOptions::ToolOptions(Toolbox& toolbox, Workspace& workspace) {
    QLabel* title = plainLabel();
    title->setStyleSheet("font-weight: 600");
    auto* hint = new HintLabel([this](const QString& text) { Q_EMIT hintLeftOut(text); });
    QComboBox* ground = groundChooser();
    auto* width = new NumberBox(0, 1e8, "m");
    width->setToolTip("The width of the brush ([ and ])");
    auto* strength = new Slider(1, 100);
    strength->setFixedWidth(64);
    auto* softness = new Slider(0, 100);
    softness->setFixedWidth(64);
    softness->setToolTip("How far in from its rim the brush fades ({ and })");
    auto* variety = new QComboBox();
    variety->setFocusPolicy(Qt::TabFocus);
    variety->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* templates = new TemplateChooser(toolbox, workspace);
    const std::array groups{labelled("Ground", ground),      labelled("Width", width),
                            labelled("Strength", strength),  labelled("Softness", softness),
                            labelled("Template", templates), makeOrderOptions(toolbox, workspace),
                            labelled("Kind", variety)};

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 0);
    layout->setSpacing(14);
    layout->addWidget(title);
    for (QWidget* group : groups) {
        layout->addWidget(group);
    }
    layout->addWidget(hint, 1);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

    const auto display = [=, this, &toolbox] {
        using Options = Toolbox::Options;
        const Options options = toolbox.current().options;
        const std::array quiet{QSignalBlocker(ground), QSignalBlocker(width), QSignalBlocker(strength),
                               QSignalBlocker(softness)};
        const bool brush = options == Options::Paint || options == Options::Sculpt;
        title->setText(toolbox.current().title);
        const bool templated = options == Options::Unit && toolbox.pattern();
        hint->display((templated ? purposeOfTemplate(toolbox.pattern().value()) + ' ' : "") +
                      toolbox.tool().hint());
        hint->setToolTip(plainTip(hint->text()));
        groups[0]->setVisible(options == Options::Paint || options == Options::Fill);
        groups[1]->setVisible(brush);
        groups[2]->setVisible(options == Options::Sculpt);
        groups[3]->setVisible(brush);
        groups[4]->setVisible(options == Options::Unit);
        groups[5]->setVisible(options == Options::Order);
        groups[6]->setVisible(options == Options::Object);
        if (const auto* tool = dynamic_cast<const ObjectTool*>(&toolbox.tool())) {
            listVarieties(*variety, *tool);
        }
        // On a laptop's screen it would push the last buttons off the bar.
        title->setVisible(options != Options::Order && (!brush || window()->width() > 1560));
        ground->setCurrentIndex(static_cast<int>(indexOf(toolbox.brush().ground)));
        width->setValue(toolbox.width());
        strength->setValue(static_cast<int>(std::lround(toolbox.brush().strength * 100)));
        softness->setValue(static_cast<int>(std::lround(toolbox.softness() * 100)));
        if (options == Options::Unit) {
            templates->display();
        }
    };
    const auto take = [=, &toolbox] {
        BrushSettings brush = toolbox.brush();
        brush.strength = strength->value() / 100.0;
        brush.ground = allGrounds.at(ground->currentIndex());
        toolbox.setBrush(brush);
    };
    display();
    connect(&toolbox, &Toolbox::changed, this, display);
    connect(ground, &QComboBox::currentIndexChanged, this, take);
    connect(width, &QDoubleSpinBox::valueChanged, &toolbox, &Toolbox::setWidth);
    connect(variety, &QComboBox::activated, this,
            [&toolbox](int row) { dynamic_cast<ObjectTool&>(toolbox.tool()).variety = row; });
    connect(strength, &QSlider::valueChanged, this, take);
    connect(softness, &QSlider::valueChanged, this,
            [&toolbox](int percent) { toolbox.setSoftness(percent / 100.0); });
}

} // namespace defilade::ui
