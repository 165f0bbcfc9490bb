#include "ui/picture/briefing.h"

#include "core/analysis/patrol_routes.h"
#include "core/base/cancel.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/files/html.h"
#include "core/gis/place_names.h"
#include "core/plans/command_kind.h"
#include "core/record/moments.h"
#include "core/report/review_report.h"
#include "core/scenario/sky.h"
#include "ui/paint/colours.h"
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

std::string sidesHtml(const Scenario& scenario) {
    std::vector<html::Cells> rows{{"Side", "Who", "Strength"}};
    for (const Side side : {Side::Blue, Side::Red, Side::Neutral}) {
        Names leaders;
        for (const Unit& unit : scenario.units) {
            if (unit.side == side && unit.follows.empty()) {
                leaders.push_back(unit.id.text);
            }
        }
        if (!leaders.empty()) {
            rows.push_back({scenario.titleOf(side),
                            leaders.size() > 12 ? shortListOf(leaders) : listOf(leaders, "and"),
                            std::to_string(std::ranges::count(scenario.units, side, &Unit::side))});
        }
    }
    return html::tableOf("Forces", rows, 2);
}

std::string situationHtml(const Scenario& scenario) {
    std::string part = html::element("h2", "Situation") + html::element("p", scenario.description) +
                       html::element("p", scenario.briefing.situation);
    const Visibility visibility = scenario.visibilityAt(0);
    part += html::element(
        "p", fmt::format("It begins on {} at {}, {} {}.", scenario.start.date(), scenario.start.timeOfDay(),
                         visibility.partOfDay() == "twilight" ? "in" : "by", visibility.partOfDay()));
    if (const std::optional<Degrees>& site = scenario.terrain.site.value; scenario.weather.followsSky(site)) {
        part += html::aside(skyInWords(*site, scenario.start));
    }
    part += sidesHtml(scenario);
    const Briefing& order = scenario.briefing;
    for (const auto& [heading, words] : {std::pair{"Mission", order.mission},
                                         {"Execution", order.execution},
                                         {"Sustainment", order.sustainment},
                                         {"Command and signal", order.command}}) {
        if (!trimmed(words).empty()) {
            part += html::element("h3", heading) + html::element("p", words);
        }
    }
    return part;
}

std::string placesOf(const Command& command, const Scenario& scenario, const Locator& locator) {
    Names places;
    for (const Point place : command.points) {
        const std::string words = describePlace(place, scenario, locator);
        places.push_back(command.points.size() > 1 ? '(' + words + ')' : words);
    }
    return places.empty() ? command.barrier + command.subject : shortListOf(places);
}

/// Each command that was begun, in turn, and how it ended; and then the others.
std::string commandsHtml(const Recording& run, const Locator& locator) {
    constexpr std::size_t most = 40;
    const Scenario& scenario = run.scenarioAt(run.end());
    std::vector<html::Cells> rows{{"Begun", "Who", "Command", "Where", "Ended"}};
    std::map<std::string, std::size_t> running;
    for (const Event& event : run.events) {
        const Command* command = scenario.find(CommandId{event.subject});
        if (event.kind == EventKind::CommandBegun && command != nullptr && rows.size() <= most) {
            running[event.subject] = rows.size();
            rows.push_back({momentOf(run, event.tick), listOf(command->team, "and"),
                            findCommandKind(command->kind)->title + ' ' + inQuotes(event.subject),
                            placesOf(*command, scenario, locator), "Not finished"});
        } else if (event.kind == EventKind::CommandDone || event.kind == EventKind::CommandFailed) {
            if (const auto row = running.extract(event.subject)) {
                rows[row.mapped()].back() = (event.kind == EventKind::CommandDone ? "Done, " : "Failed, ") +
                                            momentOf(run, event.tick);
            }
        }
    }
    const bool cut =
        std::ranges::count(run.events, EventKind::CommandBegun, &Event::kind) >= std::ssize(rows) &&
        rows.size() > most;
    for (const Command& command : scenario.commands) {
        const CommandKind* kind = findCommandKind(command.kind);
        if (kind != nullptr && rows.size() <= most &&
            std::ranges::count(run.events, command.id.text, &Event::subject) == 0) {
            rows.push_back({"Not begun", listOf(command.team, "and"),
                            kind->title + ' ' + inQuotes(command.id.text),
                            placesOf(command, scenario, locator), ""});
        }
    }
    return html::tableOf(cut ? "The first orders" : "Orders", rows, 5);
}

std::string dangerAreasHtml(const Scenario& scenario, const Locator& locator) {
    constexpr std::size_t most = 20;
    std::vector<html::Cells> rows{{"Name", "Where", "At the start"}};
    for (const Hazard& hazard : std::span(scenario.hazards).first(std::min(most, scenario.hazards.size()))) {
        rows.push_back({hazard.id.text, describePlace(hazard.centre(), scenario, locator),
                        hazard.known ? "Known" : "Not known"});
    }
    return html::tableOf(scenario.hazards.size() > most ? "The first danger areas" : "Danger areas", rows, 3);
}

/// The first few of the units that have a goal and a way to it, or were ordered somewhere; and of the
/// patrols, if there are no such units or it is a search.
std::vector<SetCard> routeCardsOf(const ScenarioPtr& scenario, const Recording& run,
                                  const std::stop_token& stop) {
    constexpr std::size_t most = 8;
    std::vector<SetCard> cards;
    for (const Unit& unit : scenario->units) {
        const UnitRecord* record = run.find(unit.id);
        // A plan that takes it at the start overrules its goal.
        const bool ordered =
            unit.goal && unit.follows.empty() && !cardsOfOrders(run, unit.id, Tick{1}).empty();
        if (unit.goal && !unit.isMissing() && !ordered && unit.follows.empty() && cards.size() < most &&
            record != nullptr && !record->routes.empty() && record->routes.front().tick == Tick() &&
            record->routes.front().points.size() > 1) {
            cards.push_back(planRouteCard(scenario, unit.id, stop));
        }
        if (unit.follows.empty() && cards.size() < most) {
            std::ranges::move(cardsOfOrders(run, unit.id, run.end()), std::back_inserter(cards));
            cards.resize(std::min(cards.size(), most));
        }
    }
    const bool patrolsCount = cards.empty() || std::ranges::any_of(scenario->units, &Unit::isMissing);
    for (const Unit& unit : scenario->units) {
        if (patrolsCount && cards.size() < most && unit.follows.empty() && !unit.goal &&
            unit.side != Side::Neutral && !roundOf(*scenario, unit, stop).points.empty()) {
            cards.push_back(planRouteCard(scenario, unit.id, stop));
        }
    }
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
        for (const auto& [scenario, card] : routeCardsOf(scenario_, *run_, options_->stop)) {
            std::vector<html::Cells> rows;
            for (const CardCells& cells : rowsOfCard(*scenario, card)) {
                std::ranges::transform(cells, std::back_inserter(rows.emplace_back()), &QString::toStdString);
            }
            page += html::element("h2", "Route card: " + card.unit.text) +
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
        for (const auto& [scenario, card] : routeCardsOf(scenario_, *run_, options_->stop)) {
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
               html::aside(
                   fmt::format("One run of {}, with seed {} and hash {}. Another seed may end otherwise.",
                               formatDuration(run_->tickLength().secondsAt(run_->end())), scenario_->seed,
                               formatHash(run_->marks.back().hash)));
    }

    std::string body(bool plays) {
        std::vector<html::Cells> fates{{"Time", "Who", "Where"}};
        for (const Story::Entry& fate : story_.fates) {
            fates.push_back({clockOf(fate), fate.text, placeOf(fate)});
        }
        tell(0.1);
        std::string part = situationHtml(*scenario_) + dangerAreasHtml(*scenario_, locator_) +
                           commandsHtml(*run_, locator_) + editsHtml(*run_) +
                           html::tableOf("How it ended", fates, 3);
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
            part += html::tableOf("", answer->table) + html::aside(answer->assumes);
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
