#include "ui/window/exercise_dialog.h"

#include "ui/panels/theme.h"
#include "ui/window/dialog_parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace defilade::ui {

ExerciseDialog::ExerciseDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      workspace_(&workspace),
      options_(new QWidget()),
      form_(new QFormLayout(options_)),
      sends_(new QCheckBox("Send to")),
      listens_(new QCheckBox("Listen on")),
      to_(new QLineEdit("127.0.0.1:3001")),
      from_(new QLineEdit("127.0.0.1:3000")),
      origin_(originBox()),
      version_(new QComboBox()),
      side_(new QComboBox()),
      exercise_(wholeBox(1, 255, 1)),
      site_(wholeBox(1, 65'533, 1)),
      application_(wholeBox(1, 65'533, LinkSettings::anyApplication())),
      range_(wholeBox(0, 100'000, static_cast<int>(dis::Reception().range), " m")),
      patience_(wholeBox(0, static_cast<int>(Report::longestPatience), 0, " s")),
      state_(plainLabel()),
      go_(new QPushButton()) {
    setWindowTitle("Join an Exercise");
    version_->addItems({"7 (2012)", "6 (1998)"});
    side_->addItems({"As their force says", "All blue", "All red"});
    to_->setToolTip("An IPv4 address and a port. 127.0.0.1 is this computer alone.");
    from_->setToolTip("127.0.0.1 hears this computer alone. 0.0.0.0 hears the whole network.");
    range_->setToolTip("DIS does not say how far an entity sees. Our units keep away from what it would see "
                       "within this range.");
    form_->setContentsMargins({});
    for (const auto& [choice, field, name] : {std::tuple{sends_, to_, "to"}, {listens_, from_, "listen"}}) {
        choice->setChecked(true);
        field->setObjectName(QString("exercise.") + name);
        field->setAccessibleName(choice->text());
        connect(choice, &QCheckBox::toggled, field, &QWidget::setEnabled);
        form_->addRow(choice, field);
    }
    for (const auto& [label, field] :
         std::initializer_list<std::pair<QString, QWidget*>>{{"Exercise", exercise_},
                                                             {"Site", site_},
                                                             {"Application", application_},
                                                             {"DIS version to send", version_},
                                                             {"The others are", side_},
                                                             {"They see as far as", range_},
                                                             {"Drop the silent after", patience_},
                                                             {"Origin", origin_}}) {
        form_->addRow(label, field);
    }
    layOutLinkDialog(*this, "exercise", options_, state_, go_);
    connect(go_, &QPushButton::clicked, this, [this] { link_ ? leave() : join(); });
    patience_->setSpecialValueText("As the standard says");
    patience_->setToolTip("The standard allows 12 s, or 132 s for a vehicle in DIS 7.");
    connect(&pulse_, &QTimer::timeout, this, &ExerciseDialog::exchange);
    connect(&workspace.document(), &Document::opened, this, &ExerciseDialog::leave);
    leave();
}

ExerciseDialog::~ExerciseDialog() {
    const QSignalBlocker quiet(workspace_->player());
    workspace_->player().joinExercise(nullptr);
}

LinkSettings ExerciseDialog::settings() const {
    const auto endpoint = [](const QCheckBox* wanted, const QLineEdit* box) {
        return wanted->isChecked() && !wanted->isHidden()
                   ? std::optional(Endpoint::parse(box->text().toStdString()))
                   : std::nullopt;
    };
    LinkSettings chosen{
        endpoint(listens_, from_),
        endpoint(sends_, to_),
        {7 - version_->currentIndex(), exercise_->value(), 0, site_->value(), application_->value()},
        origin_->isHidden() ? Degrees() : typedOrigin(origin_->text()).value_or(Degrees()),
        {side_->currentIndex() > 0 ? std::optional(static_cast<Side>(side_->currentIndex() - 1))
                                   : std::nullopt,
         static_cast<double>(range_->value()),
         patience_->value() > 0 ? std::optional<double>(patience_->value()) : std::nullopt}};
    if (!chosen.listen && !chosen.to) {
        throw Failure("There is nothing to do. Choose to send, to listen, or both.");
    }
    return chosen;
}

void ExerciseDialog::join() {
    Player& player = workspace_->player();
    try {
        if (player.recording().empty()) {
            throw Failure("The units are still making their first plans. Try again in a moment.");
        }
        link_ = std::make_unique<Link>(player.recording(), settings());
    } catch (const Failure& failure) {
        state_->setText(failure.what());
        return;
    }
    player.joinExercise([this] { return link_->take(); });
    options_->setEnabled(false);
    go_->setText("Leave");
    pulse_.start(50);
    player.play();
    exchange();
}

void ExerciseDialog::leave() {
    const bool live = !workspace_->document().readOnly();
    pulse_.stop();
    if (link_) {
        workspace_->player().joinExercise(nullptr);
        workspace_->player().pause();
        link_.reset();
    }
    for (QWidget* field : std::initializer_list<QWidget*>{from_, side_, range_, patience_}) {
        form_->setRowVisible(field, live);
    }
    form_->setRowVisible(origin_, hasNoPlaceOnEarth(workspace_->document().scenario()->terrain));
    options_->setEnabled(true);
    go_->setText("Join");
    state_->setText(
        live ? "The run plays in real time and is sent as DIS over UDP. Our units see and avoid the entities "
               "of other simulators. "
               "Nothing is sent or received until you join."
             : "The replay plays in real time and is sent as DIS over UDP. Nothing is sent until you join.");
    Q_EMIT stateChanged({});
}

void ExerciseDialog::exchange() {
    const Player& player = workspace_->player();
    link_->receive();
    link_->tell(player.frame().tick, player.playing() && !player.backwards());
    const auto present = static_cast<qsizetype>(link_->present());
    const QString others = present == 1 ? "1 other entity" : QString("%1 other entities").arg(present);
    const bool deaf = present > 0 && (!player.playing() || !player.atEnd());
    state_->setText("Joined, with " + others + ". " + QString::fromStdString(link_->summary()) +
                    (deaf ? " They appear and move only while the run plays on from its end." : ""));
    Q_EMIT stateChanged(link_->trouble().empty() ? "In an exercise, with " + others
                                                 : "In an exercise, but unable to send");
}

} // namespace defilade::ui
