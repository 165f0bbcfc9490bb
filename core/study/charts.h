#pragma once

#include "core/study/findings.h"

namespace defilade {

/// A chart as a list of marks, in pixels from its top left corner. The editor and the report draw the same
/// one.
struct Chart {
    /// Inks from 0 up are those of the series.
    static constexpr int text = -1;
    static constexpr int muted = -2;
    static constexpr int rule = -3;

    struct Mark {
        enum class Kind : std::uint8_t { Bar, Line, Dot, TextFrom, TextAround, TextTo };

        Kind kind = Kind::Bar;
        Point a; ///< For text, the middle of its line.
        Point b; ///< The other corner of a bar, or end of a line.
        int ink = text;
        std::string words;                ///< What text says, or else what the mouse is told.
        std::optional<std::size_t> trial; ///< One that it stands for, by its place among all.
    };

    std::string title;
    double width = 0;
    double height = 0;
    std::vector<Mark> marks;
};

/// As 0xRRGGBB. They are from Okabe and Ito's set.
std::uint32_t colourOfSeries(int ink);

/// To about that many significant figures, without an exponent where that can be helped.
std::string formatFigure(double value, int figures = 4);

/// Histograms and box plots, or intervals for a proportion; and the mean against each numeric sweep.
std::vector<Chart> chartsOf(const Findings& findings, const MetricFindings& metric, double width);

} // namespace defilade
