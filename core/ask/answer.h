#pragma once

#include "core/analysis/fields.h"
#include "core/study/tally.h"

namespace defilade {

/// What a question gives, as plain data for the map, the panel and the command line.
struct Answer {
    enum class Colours : std::uint8_t { Amount, Danger, Difference };

    /// One map of it. With no cells, it has none.
    struct View {
        std::string name; ///< On the command line.
        std::string title;
        std::string unit;
        Field field;
        Colours colours = Colours::Amount;
        double shownPerValue = 1; ///< The legend's unit may not be that of the values.
        Names ends;               ///< What the two ends of its scale are called, if they are not numbers.
        /// Values that are few and far between, or in lines one cell wide, must not be lost in a small
        /// picture.
        enum class Spread : std::uint8_t { Areas, Trails, Spots };
        Spread spread = Spread::Areas;
        double lineEvery = 0; ///< If above 0, there is a line at each multiple of this value.
        std::optional<double>
            upTo; ///< If there is one, greater values are left uncoloured, and it has a line.
        std::vector<std::pair<Point, std::string>> labels;

        /// The trial that counted in that cell or near it; null if none did. It is itself null for a map that
        /// is not of trials.
        std::function<ScenarioPtr(Point)> trialThrough;
    };

    struct Line {
        enum class Style : std::uint8_t { Main, Other, Fault };

        Polyline points;
        std::string label;
        Style style = Style::Main;
        double weight = 0.5; ///< From 0 to 1.
    };

    std::string sentence;
    std::string assumes;
    std::vector<View> views;
    std::vector<Line> lines;
    std::map<Line::Style, std::string> lineKeys;

    std::vector<std::vector<std::string>> table; ///< Its first row has the headings.
    std::vector<double> bars;                    ///< For each other row, from 0 to 1; or none.

    // What the author may take up.
    std::vector<Unit> posts;
    std::optional<Weights> weights;

    /// For programs: figures by their names, and those of each row of the table.
    using Figures = std::vector<std::pair<std::string, double>>;
    Figures figures;
    std::vector<Figures> rows;

    double done = 1; ///< Below 1 while the work goes on.

    /// Makes it the answer for that many seconds into the run. It is quick; and null if the answer is the
    /// same for all.
    std::function<void(Answer&, double)> moveTo;
};

using AnswerPtr = std::shared_ptr<const Answer>;

/// A setting, as a path, and the values between which to try it.
struct SettingRange {
    std::string path;
    double low = 0;
    double high = 1;

    bool operator==(const SettingRange&) const = default;
};

/// The particulars of a question. Each reads only some.
struct Query {
    UnitId unit; ///< If empty, the first of subjectsOf().
    bool wholeSide = false;
    std::optional<Point> from; ///< In place of the unit's start.
    double seconds = 0;        ///< Into the run: when it sets out, or when posts look.
    std::optional<double> range;
    double eye = 1.7;
    double target = 1.7;
    std::string area; ///< A graphic's name.
    UnitId like;      ///< The unit whose sensor new posts have.
    std::size_t count = 3;
    std::vector<Polyline> routes;
    std::size_t trials = 200;
    bool varied = true;
    std::vector<SettingRange> ranges;

    bool operator==(const Query&) const = default;
};

/// One asking of a question.
struct Asking {
    ScenarioPtr scenario;
    Query query;
    std::function<void(Answer)> tell = [](const Answer& /*soFar*/) {
    }; ///< Of progress, from any thread, but one at a time.
    std::stop_token stop;

    /// The leader of the unit that is asked about. Throws Failure if there is none.
    const Unit& unit() const;

    /// That unit with a goal: its own, or else where its orders take it. Throws Failure if it has neither.
    Unit traveller() const;

    /// Null if none is named. Throws Failure if there is none of that name.
    const Graphic* area() const;

    void tellShare(double done, std::string doing) const {
        tell({.sentence = std::move(doing), .done = std::min(done, 0.99)});
    }
};

/// The leaders, with those first whom a question is likeliest to be about: who have a goal, and then a
/// command.
std::vector<const Unit*> subjectsOf(const Scenario& scenario);

/// What a graphic encloses: a no-go area, or a line of three points or more that ends near where it began.
/// Nothing for any other.
std::optional<Shape> outlineOf(const Graphic& graphic);

/// As in "62% (55–69%)", with Wilson's 95% interval.
std::string shareWithInterval(std::size_t successes, std::size_t count);
std::string formatPercent(double share);
std::string formatArea(double squareMetres);

/// To the second; or from ten minutes on, to the minute.
double roughly(double seconds);
std::string formatRoughSpan(double seconds);

} // namespace defilade
