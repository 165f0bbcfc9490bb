#include "ui/window/feed_dialog.h"

#include "ui/panels/theme.h"
#include "ui/window/dialog_parts.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace defilade::ui {

FeedDialog::FeedDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      workspace_(&workspace),
      options_(new QWidget()),
      form_(new QFormLayout(options_)),
      to_(new QLineEdit()),
      protocol_(new QComboBox()),
      side_(new QComboBox()),
      origin_(originBox()),
      state_(plainLabel()),
      go_(new QPushButton()) {
    setWindowTitle("Live Feed for ATAK");
    to_->setPlaceholderText("An address and a port, as in 192.168.1.20:4242");
    protocol_->addItems({"A phone (UDP)", "A TAK server (TCP, not encrypted)"});
    form_->setContentsMargins({});
    for (const auto& [label, field] : std::initializer_list<std::pair<QString, QWidget*>>{
             {"Address", to_}, {"Receiver", protocol_}, {"Side", side_}, {"Origin", origin_}}) {
        field->setObjectName("feed." + label.toLower());
        form_->addRow(label, field);
    }
    layOutLinkDialog(*this, "feed", options_, state_, go_);
    connect(go_, &QPushButton::clicked, this, [this] { feed_ ? stop() : start(); });
    connect(&pulse_, &QTimer::timeout, this, &FeedDialog::send);
    connect(&workspace.document(), &Document::opened, this, &FeedDialog::stop);
    stop();
}

void FeedDialog::showEvent(QShowEvent* event) {
    listSides(*side_, *workspace_->document().scenario());
    QDialog::showEvent(event);
}

void FeedDialog::start() {
    try {
        feed_.emplace(
            workspace_->shownScenario().terrain,
            FeedSettings{Endpoint::parse(to_->text().toStdString()), protocol_->currentIndex() == 1,
                         chosenSide(*side_),
                         origin_->isHidden() ? Degrees() : typedOrigin(origin_->text()).value_or(Degrees())});
    } catch (const Failure& failure) {
        state_->setText(failure.what());
        return;
    }
    options_->setEnabled(false);
    go_->setText("Stop");
    pulse_.start(1000);
    send();
}

void FeedDialog::stop() {
    pulse_.stop();
    feed_.reset();
    form_->setRowVisible(origin_, hasNoPlaceOnEarth(workspace_->document().scenario()->terrain));
    options_->setEnabled(true);
    go_->setText("Start");
    state_->setText("The moment on show is sent once a second as Cursor on Target, marked as an exercise. "
                    "Nothing is sent until you start.");
    Q_EMIT stateChanged({});
}

void FeedDialog::send() {
    const Player& player = workspace_->player();
    QString trouble;
    try {
        if (player.frame().scenario) {
            feed_->tell(player.frame(), player.playing());
        }
        trouble = QString::fromStdString(feed_->trouble());
    } catch (const Failure& failure) {
        trouble = failure.what();
    }
    state_->setText(trouble.isEmpty() ? counted(feed_->sent(), "message") +
                                            " sent. Close this and press Play: the feed goes on."
                                      : trouble);
    Q_EMIT stateChanged(trouble.isEmpty() ? "Feeding ATAK" : "Unable to feed ATAK");
}

} // namespace defilade::ui
