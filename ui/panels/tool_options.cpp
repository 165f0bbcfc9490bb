#include "ui/panels/tool_options.h"

#include "ui/panels/number_box.h"
#include "ui/panels/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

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

} // namespace

ToolOptions::ToolOptions(Toolbox& toolbox) {
    QLabel* title = plainLabel();
    title->setStyleSheet("font-weight: 600");
    QLabel* hint = plainLabel({}, "muted");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QComboBox* ground = groundChooser();
    auto* width = new NumberBox(0, 1e8, "m");
    width->setToolTip("The width of the brush ([ and ])");
    auto* strength = new Slider(1, 100);
    strength->setFixedWidth(90);
    const std::array groups{labelled("Ground", ground), labelled("Width", width),
                            labelled("Strength", strength)};

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 0);
    layout->setSpacing(14);
    layout->addWidget(title);
    for (QWidget* group : groups) {
        layout->addWidget(group);
    }
    layout->addWidget(hint, 1);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

    const auto display = [=, &toolbox] {
        const Toolbox::Options options = toolbox.current().options;
        const std::array quiet{QSignalBlocker(ground), QSignalBlocker(width), QSignalBlocker(strength)};
        title->setText(toolbox.current().title);
        hint->setText(toolbox.tool().hint());
        groups[0]->setVisible(options != Toolbox::Options::None && options != Toolbox::Options::Sculpt);
        groups[1]->setVisible(options != Toolbox::Options::None && options != Toolbox::Options::Fill);
        groups[2]->setVisible(options == Toolbox::Options::Sculpt);
        ground->setCurrentIndex(static_cast<int>(indexOf(toolbox.brush().ground)));
        width->setValue(toolbox.width());
        strength->setValue(static_cast<int>(std::lround(toolbox.brush().strength * 100)));
    };
    const auto take = [=, &toolbox] {
        toolbox.setBrush({toolbox.brush().width, strength->value() / 100.0,
                          allGrounds.at(ground->currentIndex()), toolbox.brush().lineWidth});
    };
    display();
    connect(&toolbox, &Toolbox::changed, this, display);
    connect(ground, &QComboBox::currentIndexChanged, this, take);
    connect(width, &QDoubleSpinBox::valueChanged, &toolbox, &Toolbox::setWidth);
    connect(strength, &QSlider::valueChanged, this, take);
}

} // namespace defilade::ui
