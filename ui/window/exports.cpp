#include "ui/window/exports.h"

#include "core/io/pack_file.h"
#include "ui/document/moment.h"
#include "ui/picture/card_page.h"
#include "ui/picture/picture.h"
#include "ui/window/export_dialog.h"

#include <QFileInfo>
#include <QLocale>

namespace defilade::ui {

QString Exports::save(const QString& what, const QString& filter, const QString& ending,
                      const std::function<void(const Path&)>& write, const QString& detail) {
    QString file = prompts_->askWhereToSave("Save " + what, filter,
                                            baseName_() + QString(detail).replace('/', '-'), ending);
    if (file.isEmpty() || !prompts_->await("The " + what.toLower() + " could not be saved.",
                                           [=] { write(file.toStdString()); })) {
        return {};
    }
    announce(file);
    return file;
}

void Exports::announce(const QString& file) {
    Q_EMIT workspace_->notice(
        "Saved " + QFileInfo(file).fileName() + " (" +
        QLocale().formattedDataSize(QFileInfo(file).size(), 1, QLocale::DataSizeSIFormat) + ')');
}

void Exports::savePicture() {
    workspace_->player().pause();
    save("Picture", "Pictures (*.png)", ".png",
         [moment = Moment(*workspace_)](const Path& file) { savePng(moment.picture({2000, 0}), file); });
}

void Exports::exportRun(ViewArea* views, const QString& title) {
    workspace_->player().pause();
    ExportDialog dialog(*workspace_, *prompts_, baseName_(), views);
    dialog.choose(title);
    dialog.exec();
}

void Exports::saveRouteCard() {
    const ScenarioPtr scenario = workspace_->document().scenario();
    const Unit* selected = scenario->find(workspace_->document().selection().unit());
    const UnitId unit =
        selected != nullptr ? scenario->leaderOf(*selected).id : focusIn(*scenario, workspace_->focus());
    if (unit.text.empty()) {
        Q_EMIT workspace_->notice("A route card needs a unit with a goal or a patrol. Select one first.");
        return;
    }
    const Paper paper = localPaper();
    const Player& player = workspace_->player();
    const std::vector<SetCard> ordered = player.recording().empty()
                                             ? std::vector<SetCard>()
                                             : cardsOfOrders(player.recording(), unit, player.frame().tick);
    save(
        "Route Card", "PDF files (*.pdf)", ".pdf",
        [=](const Path& file) {
            const SetCard set = ordered.empty() ? planRouteCard(scenario, unit) : ordered.back();
            ui::saveRouteCard(*set.scenario, set.card, file, paper);
        },
        QString::fromStdString('-' + unit.text));
}

void Exports::savePack() {
    save("Pack", "Packed scenarios (*.zip)", ".scenario.zip",
         [scenario = workspace_->document().scenario()](const Path& file) {
             defilade::savePack(*scenario, file);
         });
}

} // namespace defilade::ui
