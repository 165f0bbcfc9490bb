#include "ui/picture/briefing.h"

#include "core/analysis/patrol_routes.h"
#include "core/base/cancel.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/files/html.h"
#include "core/gis/place_names.h"
#include "core/record/moments.h"
#include "core/report/review_report.h"
#include "ui/paint/colours.h"
#include "ui/picture/briefing_orders.h"
#include "ui/picture/briefing_pictures.h"
#include "ui/picture/card_page.h"
#include "ui/picture/card_table.h"
#include "ui/picture/review_page.h"

#include <QEventLoop>
#include <QLocale>
#include <QTextDocument>

#include <fmt/format.h>

namespace defilade::ui {
namespace {

constexpr std::string_view onANewPage = R"( style="page-break-before: always")";

/// Its card for its goal or its patrol, unless a plan takes it at the start; and then those of its orders.
std::vector<SetCard> cardsOf(const Unit& unit, const Recording& run, const std::stop_token& stop) {
    const ScenarioPtr& scenario = run.orders.front().scenario;
    const UnitRecord* record = run.find(unit.id);
    const bool hasRoute = unit.goal ? record != nullptr && !record->routes.empty() &&
                                          record->routes.front().tick == Tick() &&
                                          record->routes.front().points.size() > 1
                                    : !roundOf(*scenario, unit, stop).points.empty();
    std::vector<SetCard> cards = cardsOfOrders(run, unit.id, run.end());
    if (hasRoute && cardsOfOrders(run, unit.id, Tick{1}).empty()) {
        cards.insert(cards.begin(), planRouteCard(scenario, unit.id, stop));
        if (cards.size() > 1) {
            cards[0].card.supersededAt = cards[1].scenario->start;
        }
    }
    return cards;
}

/// The first few of the units that have a goal and a way to it, or were ordered somewhere; and of the
/// patrols, if there are no such units or it is a search.
std::vector<SetCard> routeCardsOf(const Recording& run, const std::stop_token& stop) {
    constexpr std::size_t most = 8;
    const Scenario& scenario = *run.orders.front().scenario;
    const bool allNeutral =
        std::ranges::all_of(scenario.units, [](const Unit& unit) { return unit.side == Side::Neutral; });
    std::vector<SetCard> cards;
    const auto addThose = [&](bool patrolling) {
        for (const Unit& unit : scenario.units) {
            const auto takesIt = [&](const Command& command) { return unit.answersTo(command.team); };
            const bool patrols = !unit.goal && !unit.patrol.empty() &&
                                 std::ranges::none_of(run.scenarioAt(run.end()).commands, takesIt);
            const bool bystander =
                unit.isMissing() || (unit.side == Side::Neutral && (patrols || !allNeutral));
            if (patrols == patrolling && unit.follows.empty() && !bystander && cards.size() < most) {
                std::ranges::move(cardsOf(unit, run, stop), std::back_inserter(cards));
            }
        }
    };
    addThose(false);
    if (cards.empty() || std::ranges::any_of(scenario.units, &Unit::isMissing)) {
        addThose(true);
    }
    cards.resize(std::min(cards.size(), most));
    return cards;
}

/// Writes the parts of a briefing, which suit both a browser and QTextDocument.
class BriefingWriter {
public:
    BriefingWriter(const Recording& run, const BriefingOptions& options)
        : run_(&run),
          options_(&options),
          scenario_(run.orders.front().scenario),
          locator_(scenario_->terrain),
          story_(storyOf(run)),
          pictures_(run) {}

    std::string title() const {
        return scenario_->name.empty() ? "Briefing" : "Briefing: " + scenario_->name;
    }

    std::string webPage() {
        std::string page =
            html::pageStart(title(), "'unsafe-inline'") + opening() + html::element("h2", "The run") +
            playerHtml(*run_, pictures_.playback()) +
            html::aside("Drag to pan, Ctrl+wheel to zoom, and double-click for the whole map.");
        page += body(true);
        for (const auto& [scenario, card] : routeCardsOf(*run_, options_->stop)) {
            std::vector<html::Cells> rows;
            for (const CardCells& cells : rowsOfCard(*scenario, card)) {
                std::ranges::transform(cells, std::back_inserter(rows.emplace_back()), &QString::toStdString);
            }
            page += html::element("h2", card.title()) +
                    html::tableOf(scenario->start == scenario_->start
                                      ? "As planned at the start"
                                      : "As ordered at " + scenario->start.timeOfDay(),
                                  rows, rows.front().size());
        }
        return page + "</body></html>\n";
    }

    void print(PdfPages& pdf) {
        // Its layout starts timers, which need the thread to have had an event loop.
        const QEventLoop loop;
        QTextDocument document;
        QFont font = mapFont(12);
        font.setHintingPreference(QFont::PreferNoHinting);
        font.setStyleStrategy(QFont::PreferNoShaping);
        document.setDefaultFont(font);
        document.setUseDesignMetrics(true);
        document.setDocumentMargin(0);
        document.setDefaultStyleSheet("body { color: #1c2028 } p { white-space: pre-wrap; margin: 4px 0 } h2 "
                                      "{ margin: 18px 0 4px } h3 { margin: 12px 0 2px; font-size: medium } "
                                      ".muted, th { color: #626a78 } table { border-collapse: collapse } td, "
                                      "th { border-bottom: 1px solid #d3d7de }");
        document.setHtml(QString::fromStdString("<body>" + opening() + body(false) + "</body>"));
        const QRectF room = pdf.room();
        document.setPageSize(room.size());
        for (int page = 0; page < document.pageCount(); ++page) {
            QPainter& painter = pdf.nextNumberedPage();
            painter.save();
            painter.translate(0, -page * room.height());
            document.drawContents(&painter, room.translated(0, page * room.height()));
            painter.restore();
        }
        for (const auto& [scenario, card] : routeCardsOf(*run_, options_->stop)) {
            paintRouteCard(pdf.nextNumberedPage(), room, *scenario, card);
        }
    }

private:
    void tell(double share) const {
        throwIfCancelled(options_->stop);
        options_->progress(share);
    }

    std::string clockOf(const Story::Entry& entry) const { return momentOf(*run_, entry.event.tick); }
    std::string placeOf(const Story::Entry& entry) const {
        return describePlace(entry.event.place, *scenario_, locator_);
    }

    std::string opening() const {
        return html::element("h1", title()) +
               html::element("p", story_.headline, R"( style="font-weight: 600")") +
               html::aside(fmt::format(
                   "This is one run, of {}. With other luck it may end otherwise (seed {}, hash {}).",
                   formatDuration(run_->tickLength().secondsAt(run_->end())), scenario_->seed,
                   formatHash(run_->marks.back().hash)));
    }

    std::string body(bool plays) {
        std::vector<html::Cells> fates{{"Time", "What", "Where"}};
        for (const Story::Entry& fate : story_.fates) {
            fates.push_back({clockOf(fate), fate.text, placeOf(fate)});
        }
        tell(0.1);
        std::string part = situationHtml(*scenario_, locator_) + commandsHtml(*run_, locator_) +
                           editsHtml(*run_) + html::tableOf("How it ended", fates, 3);
        const std::string mgrs = locator_.mgrsOf(scenario_->terrain.grid.bounds().centre());
        part +=
            html::element("h2", "Map", onANewPage) +
            html::picture(pictures_.wholeRun(), "The tracks of the whole run") +
            html::aside(fmt::format(
                "Scale 1:{}, when printed at full size. {}Symbols are where each unit ended, and solid lines "
                "the ways that they went, in their sides' colours. A flag is a goal, and a numbered arrow a "
                "command.",
                QLocale(QLocale::English).toString(static_cast<qlonglong>(pictures_.scale())).toStdString(),
                mgrs.empty() ? ""
                             : "The grid is MGRS, zone " + mgrs.substr(0, mgrs.find(' ')) + ", on WGS 84. "));
        part += moments(plays);
        part += answers();
        if (!run_->notes.empty()) {
            part +=
                html::element("h2", "The reviewers' notes", onANewPage) +
                html::element("p", agreementInWords(*run_)) +
                notesHtml(*run_, picturesOfNotes(
                                     *run_, [&](double share) { tell(0.6 + 0.3 * share); }, options_->stop));
        }
        return part;
    }

    std::string moments(bool plays) {
        constexpr std::ptrdiff_t onAPage = 4;
        std::string rows;
        for (const Story::Entry& moment : story_.moments) {
            if (const std::ptrdiff_t place = &moment - story_.moments.data();
                place == 0 || (!plays && place % onAPage == 0)) {
                rows += html::element("h2", place == 0 ? "What decided it" : "What decided it, continued",
                                      onANewPage);
            }
            tell(0.3);
            const std::string link = fmt::format(R"( href="#player" data-time="{}")",
                                                 run_->tickLength().secondsAt(moment.event.tick));
            rows += fmt::format(
                R"(<table width="100%" cellpadding="4"><tr><td width="61%">{}</td><td valign="top">{}{}{}{}</td></tr></table>)",
                html::picture(pictures_.closeUp(moment.event), moment.text, html::columnWidth * 3 / 5),
                html::element("h3", clockOf(moment)), html::element("p", moment.text),
                html::aside(placeOf(moment)), plays ? html::element("a", "Watch from here", link) : "");
        }
        return rows;
    }

    std::string answers() {
        std::string part;
        for (const auto& [question, answer] : options_->answers) {
            tell(0.5);
            part += html::element("h2", question, onANewPage) + html::element("p", answer->sentence);
            if (!answer->views.empty() || !answer->lines.empty()) {
                part += html::picture(pictures_.of(answer), question);
            }
            std::vector<html::Cells> posts{{"Post", "Where"}};
            for (const Unit& post : answer->posts) {
                posts.push_back({post.id.text, describePlace(post.position, *scenario_, locator_)});
            }
            part +=
                html::tableOf("", answer->table) + html::tableOf("", posts, 2) + html::aside(answer->assumes);
        }
        return part;
    }

    const Recording* run_;
    const BriefingOptions* options_;
    ScenarioPtr scenario_;
    Locator locator_;
    Story story_;
    BriefingPictures pictures_;
};

} // namespace

void saveBriefing(const Recording& run, const Path& path, const BriefingOptions& options) {
    BriefingWriter writer(run, options);
    if (lowered(path.extension().string()) == ".pdf") {
        PdfPages pdf(QString::fromStdString(writer.title()), options.paper);
        writer.print(pdf);
        throwIfCancelled(options.stop);
        pdf.save(path);
    } else {
        const std::string page = writer.webPage();
        throwIfCancelled(options.stop);
        writeFile(path, page);
    }
}

} // namespace defilade::ui
